import 'package:flutter/material.dart';

import '../widgets/navigation.dart';
import '../widgets/tagged.dart';
import 'otp_screen.dart';

class LoginScreen extends StatelessWidget {
  const LoginScreen({super.key});

  @override
  Widget build(BuildContext context) => Scaffold(
        appBar: AppBar(title: const Text('Login')),
        body: Column(children: [
          const BankTextField(eventName: 'Login', label: 'Mobile number'),
          TappableWidget(
            eventName: 'LoginAttempt',
            onTap: () => open(context, const OtpScreen()),
            child: const Text('Get OTP'),
          ),
          TappableWidget(
            eventName: 'LoginHelp',
            onTap: () => tell(context, 'Call us on 1800 000 000'),
            child: const Text('Need help?'),
          ),
        ]),
      );
}
