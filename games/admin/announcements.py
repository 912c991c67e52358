"""The admin's page for what every app shows its players."""

from datetime import datetime
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db import models
from django.utils import timezone
from django.utils.text import normalize_newlines

from accounts.staff.impartial import ImpartialAdmin
from accounts.staff.own_cause import Cause
from webapi.models import Announcement


class LinesField(forms.CharField):
    """Text whose line breaks count as one character, as they do while it is typed."""

    def to_python(self, value: str | None) -> str | None:
        return super().to_python(normalize_newlines(value or ""))


class AnnouncementForm(forms.ModelForm[Announcement]):
    language = forms.ChoiceField(
        choices=lambda: [("", "Any"), *((tag, tag) for tag in settings.TURNPOST_CATALOGS)],
        required=False,
        help_text="Players get the newest in their own language, or else the newest for any.",
    )

    def clean_ends_at(self) -> datetime:
        ends_at: datetime = self.cleaned_data["ends_at"]
        if not self.instance.pk and ends_at <= timezone.now():
            raise forms.ValidationError("That time has passed, so nobody would see it.")
        return ends_at


class AnnouncementAdmin(ImpartialAdmin):
    form = AnnouncementForm
    formfield_overrides = {models.TextField: {"form_class": LinesField}}
    fields = ["text", "language", "ends_at"]
    list_display = ["__str__", "language", "ends_at", "is_running"]
    ordering = ["-id"]

    def cause(self, subject: Any) -> Cause:
        return Cause()

    @admin.display(description="running", boolean=True)
    def is_running(self, announcement: Announcement) -> bool:
        return announcement.ends_at > timezone.now()
