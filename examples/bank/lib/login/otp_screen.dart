import 'package:flutter/material.dart';

import '../home/dashboard_screen.dart';
import '../widgets/navigation.dart';
import '../widgets/tagged.dart';

class OtpScreen extends StatefulWidget {
  const OtpScreen({super.key});

  @override
  State<OtpScreen> createState() => _OtpScreenState();
}

class _OtpScreenState extends State<OtpScreen> {
  final _otp = TextEditingController();

  void _verify() => _otp.text == '1234' ? open(context, const DashboardScreen()) : tell(context, 'Incorrect OTP');

  @override
  Widget build(BuildContext context) => Scaffold(
        body: Column(children: [
          BankTextField(eventName: 'Login_OTP', label: 'OTP', controller: _otp),
          TappableWidget(eventName: 'VerifyOTP', onTap: _verify, child: const Text('Verify')),
          TappableWidget(
            eventName: 'ResendOTP',
            onTap: () => tell(context, 'OTP sent again'),
            child: const Text('Resend OTP'),
          ),
        ]),
      );
}
