"""The reference client, at `/play`. Its code is in `static/play`, and uses only the public API."""
