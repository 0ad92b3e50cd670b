import 'package:flutter/material.dart';

import 'login/login_screen.dart';

void main() => runApp(const MaterialApp(title: 'Bank', home: LoginScreen()));
