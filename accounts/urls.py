from django.urls import path

from accounts import api

urlpatterns = [
    path("auth/register", api.Register.as_view()),
    path("auth/login", api.LogIn.as_view()),
    path("auth/logout", api.LogOut.as_view()),
    path("me", api.Me.as_view()),
]
