from django.contrib import admin
from django.urls import path

from accounts.models import User
from accounts.notifications.models import Delivery, Notice
from games.admin import announcements, front, matches, notices, people
from games.models import Match
from turnpost.subjects import Subject
from webapi.models import Announcement

SUBJECT = Subject(
    routes=[
        path("admin/", admin.site.admin_view(front.front_page)),
        path(
            "admin/overrule_probe/",
            admin.site.admin_view(front.overrule_probe),
            name="overrule_probe",
        ),
    ],
    admin={
        Match: matches.MatchAdmin,
        User: people.UserAdmin,
        Notice: notices.NoticeAdmin,
        Delivery: notices.DeliveryAdmin,
        Announcement: announcements.AnnouncementAdmin,
    },
)
