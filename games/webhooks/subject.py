from games.models import Webhook, WebhookDelivery
from games.webhooks import admin, events, sending
from turnpost.subjects import Subject

SUBJECT = Subject(
    admin={Webhook: admin.WebhookAdmin, WebhookDelivery: admin.WebhookDeliveryAdmin},
    reactions=[events.follow_change],
    sends=sending.SOURCE,
    erase_at_once=events.user_deleted,
)
