import 'package:flutter/material.dart';

import '../loans/loans_screen.dart';
import '../transfer/transfer_screen.dart';
import '../widgets/navigation.dart';
import '../widgets/tagged.dart';

class DashboardScreen extends StatelessWidget {
  const DashboardScreen({super.key});

  @override
  Widget build(BuildContext context) => Scaffold(
        appBar: AppBar(title: Semantics(identifier: 'Dashboard', header: true, child: const Text('Dashboard'))),
        body: Column(children: [
          TappableWidget(
            eventName: 'FundTransfer',
            onTap: () => open(context, const TransferScreen()),
            child: const Text('Send money'),
          ),
          TappableWidget(
            eventName: 'ViewLoans',
            onTap: () => open(context, const LoansScreen()),
            child: const Text('Loans'),
          ),
          TappableWidget(
            eventName: 'Logout',
            onTap: () => Navigator.of(context).popUntil((route) => route.isFirst),
            child: const Text('Log out'),
          ),
        ]),
      );
}
