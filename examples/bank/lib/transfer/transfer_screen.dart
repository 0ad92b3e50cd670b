import 'package:flutter/material.dart';

import '../widgets/navigation.dart';
import '../widgets/tagged.dart';

class TransferScreen extends StatelessWidget {
  const TransferScreen({super.key});

  @override
  Widget build(BuildContext context) => Scaffold(
        body: Column(children: [
          const BankTextField(eventName: 'Transfer_Account', label: 'Account number'),
          const BankTextField(eventName: 'Transfer_Amount', label: 'Amount'),
          TappableWidget(
            eventName: 'TransferAttempt',
            onTap: () => tell(context, 'Sent (ref. 0071)'),
            child: const Text('Pay now'),
          ),
        ]),
      );
}
