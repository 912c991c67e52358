"""The catalogue of games, their part of OpenAPI, and the API's handler of errors.

It may import every subject, and only `config` imports it.
"""
