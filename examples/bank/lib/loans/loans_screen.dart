import 'package:flutter/material.dart';

import '../widgets/navigation.dart';
import '../widgets/tagged.dart';

class LoansScreen extends StatelessWidget {
  const LoansScreen({super.key});

  @override
  Widget build(BuildContext context) => Scaffold(
        body: TappableWidget(
          eventName: 'ApplyPersonalLoan',
          onTap: () => tell(context, 'Application received'),
          child: const Text('Apply for personal loan'),
        ),
      );
}
