"""Logs, request metrics and error reports."""
