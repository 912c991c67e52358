name: turnpost
description: A client for Turnpost, a backend for turn-based games played by correspondence.
version: 0.3.0
license: Apache-2.0 # Pub itself reads the file LICENSE.
publish_to: none

environment:
  sdk: ^3.3.0
