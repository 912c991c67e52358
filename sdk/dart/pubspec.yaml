name: turnpost
description: A client for Turnpost, a backend for turn-based games played by correspondence.
version: 0.3.0
publish_to: none

environment:
  sdk: ^3.3.0
