from django.urls import path

from accounts.notifications import api, unsubscribe
from webapi.routing.routes import route

urlpatterns = [
    route("api/v1/me/notifications", get=api.list_notifications),
    route("api/v1/me/notifications/read", post=api.mark_read),
    route("api/v1/me/preferences", get=api.get_preferences, patch=api.update_preferences),
    route("api/v1/me/push", put=api.register_push, delete=api.unregister_push),
    path("unsubscribe/<token>", unsubscribe.Unsubscribe.as_view(), name="unsubscribe"),
]
