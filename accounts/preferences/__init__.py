"""What a user has chosen: quiet hours, reminders, channels and language."""
