from django.urls import path

from accounts.notifications import api, unsubscribe

urlpatterns = [
    path("api/v1/me/notifications", api.Notifications.as_view()),
    path("api/v1/me/notifications/read", api.MarkRead.as_view()),
    path("api/v1/me/preferences", api.MyPreferences.as_view()),
    path("api/v1/me/push", api.MyPush.as_view()),
    path("unsubscribe/<token>", unsubscribe.Unsubscribe.as_view(), name="unsubscribe"),
]
