import 'package:flutter/material.dart';

/// Passes its analytics name on as the identifier that Maestro sees.
class TappableWidget extends StatelessWidget {
  const TappableWidget({super.key, required this.eventName, required this.onTap, required this.child});

  final String eventName;
  final VoidCallback onTap;
  final Widget child;

  @override
  Widget build(BuildContext context) => Semantics(
        identifier: eventName,
        button: true,
        child: InkWell(onTap: onTap, child: Padding(padding: const EdgeInsets.all(16), child: child)),
      );
}

class BankTextField extends StatelessWidget {
  const BankTextField({super.key, required this.eventName, required this.label, this.controller});

  final String eventName;
  final String label;
  final TextEditingController? controller;

  @override
  Widget build(BuildContext context) => Semantics(
        identifier: eventName,
        child: TextField(controller: controller, decoration: InputDecoration(labelText: label)),
      );
}
