name: bank
description: A small banking app whose widgets carry identifiers.
publish_to: none
environment:
  sdk: ^3.3.0
dependencies:
  flutter:
    sdk: flutter
flutter:
  uses-material-design: true
