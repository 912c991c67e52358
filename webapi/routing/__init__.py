"""Turns typed functions into routes: their inputs, answers, validation, paging and OpenAPI."""
