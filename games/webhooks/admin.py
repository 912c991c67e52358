"""The admin's pages for webhooks: for superusers alone, since they send data out."""

from datetime import datetime
from typing import Any
from uuid import UUID

import httpx2
from django import forms
from django.contrib import admin
from django.db.models import F, Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from accounts.sending import by_hand
from accounts.sending.models import due_now
from accounts.staff.impartial import ImpartialAdmin
from accounts.staff.logins import staff_of
from accounts.staff.own_cause import Cause, Standing
from games.matches import staff_causes
from games.models import Webhook, WebhookDelivery
from games.models.webhooks import OLD_SECRET_LASTS, new_secret
from games.webhooks import sending
from webapi.admin.actions import ActionAdmin, Confirmed, StaffAction
from webapi.problems import Forbidden

CHANGE, CHANGE_DELIVERY = "games.change_webhook", "games.change_webhookdelivery"


class ForSuperusers(ImpartialAdmin, ActionAdmin):
    ordering = ["-id"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_active and staff_of(request).is_superuser


class WebhookForm(forms.ModelForm[Webhook]):
    events = forms.MultipleChoiceField(
        choices=[(each, each) for each in Webhook.Event.values], widget=forms.CheckboxSelectMultiple
    )

    def clean_url(self) -> str:
        """Accept any whole HTTP URL. Django's check would refuse one like http://hooks:8000."""
        try:
            url = httpx2.URL(self.cleaned_data["url"])
            if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
                return str(url)
        except (httpx2.InvalidURL, UnicodeError):
            pass
        raise forms.ValidationError("Expected a whole URL, as in https://example.com/hook.")


class WebhookAdmin(ForSuperusers):
    form = WebhookForm
    list_display = ["url", "is_active", "error"]

    def cause(self, subject: Webhook) -> Cause:
        return Cause()

    def get_fields(self, request: HttpRequest, obj: Webhook | None = None) -> list[Any]:
        return ["url", "events", "is_active", *self.get_readonly_fields(request, obj)]

    def get_readonly_fields(self, request: HttpRequest, obj: Webhook | None = None) -> list[str]:
        return ["secret", "old_secret_signs_until", "error", "sent"] if obj else []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def may_change(self, request: HttpRequest, obj: Any) -> bool:
        return self.has_view_permission(request)

    def save_model(self, request: HttpRequest, obj: Webhook, form: Any, change: bool) -> None:
        obj.error, obj.rests_until = "", None  # It has been seen to.
        obj.save(update_fields=[*form.fields, "error", "rests_until"] if change else None)

    def old_secret_signs_until(self, webhook: Webhook) -> datetime | None:
        return webhook.old_secret_until if webhook.is_changing_secret else None

    @StaffAction("Change the secret", CHANGE, offered=lambda row: not row.is_changing_secret)
    def change_secret(self, webhook: Webhook, confirmed: Confirmed) -> None:
        """For seven days, each request is signed with the old secret as well as the new one."""
        now = timezone.now()
        settled = Webhook.objects.filter(id=webhook.id).exclude(old_secret_until__gt=now)
        until = now + OLD_SECRET_LASTS
        if not settled.update(old_secret=F("secret"), old_secret_until=until, secret=new_secret()):
            raise Forbidden("Its receiver may still use the old secret. End that first.")

    @StaffAction("End the old secret", CHANGE, offered=lambda row: row.is_changing_secret)
    def end_old_secret(self, webhook: Webhook, confirmed: Confirmed) -> None:
        """Requests are signed with the new secret alone. Give that to the receiver first."""
        Webhook.objects.filter(id=webhook.id).update(old_secret="", old_secret_until=None)

    @StaffAction("Delete", "games.delete_webhook", dangerous=True, leaves_nothing=True)
    def delete(self, webhook: Webhook, confirmed: Confirmed) -> None:
        """Its deliveries go with it, sent or not."""
        Webhook.objects.filter(id=webhook.id).delete()

    @admin.display(description="deliveries")
    def sent(self, webhook: Webhook) -> str:
        url = reverse("admin:games_webhookdelivery_changelist", query={"webhook": webhook.id})
        return format_html('<a href="{}">See them</a>', url)


class WebhookDeliveryAdmin(ForSuperusers):
    list_display = ["created_at", "event", "webhook", "status", "attempts", "why"]
    list_filter = ["status", by_hand.TroubleFilter]
    list_select_related = ["webhook"]
    lookups = ("webhook",)
    fields = ["webhook", "message_id", "body", "status", "attempts", "due_at", "why"]

    def cause(self, subject: WebhookDelivery) -> Cause:
        ids = {
            key: UUID(id) for key in ("player", "user", "match") if (id := subject.data.get(key))
        }
        match = ids.pop("match", None)
        in_a_league = subject.data.get("entrants") or subject.data.get("standings") or ()
        about = [*ids.values(), *(UUID(each["player"]) for each in in_a_league)]
        is_waiting = subject.status == WebhookDelivery.Status.PENDING
        return staff_causes.of_message(about=about, match=match, is_waiting=is_waiting)

    def hidden_rows(self, standing: Standing) -> Q:
        ids = [report.id for report in standing.own_reports]
        return Q(event=Webhook.Event.REPORT_CREATED, data__report__in=ids)

    def body(self, delivery: WebhookDelivery) -> str:
        return format_html('<code class="wrapped">{}</code>', sending.body_of(delivery))

    @StaffAction("Send again", CHANGE_DELIVERY)
    def send_again(self, delivery: WebhookDelivery, confirmed: Confirmed) -> None:
        """It goes out at the next sweep with the same id."""
        if not delivery.webhook.is_active:
            raise Forbidden("Its webhook is off. Turn it on first.")
        WebhookDelivery.objects.filter(id=delivery.id).update(**due_now())

    @StaffAction("Dismiss", CHANGE_DELIVERY, offered=by_hand.can_be_dismissed)
    def dismiss(self, delivery: WebhookDelivery, confirmed: Confirmed) -> None:
        """It is not tried again, and leaves the front page. Its error is kept."""
        by_hand.dismiss(delivery)
