"""Matches as a viewer reads them: the routes, their schemas, the log and replays."""
