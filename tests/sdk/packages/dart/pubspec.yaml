name: app
publish_to: none

environment:
  sdk: ^3.3.0

dependencies:
  turnpost:
    path: ../unpacked
