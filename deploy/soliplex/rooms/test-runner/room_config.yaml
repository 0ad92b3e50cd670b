# Copy this folder into the rooms of a Soliplex installation, whose configuration has to declare FLUTTER_PROJECT.
id: 'test-runner'
name: 'Test Runner'
description: "Runs, diagnoses and heals the app's Maestro flows and Patrol tests"
welcome_message: 'I run the tests of this app, explain their failures, and propose fixes for you to approve.'
suggestions:
  - 'What tests are available?'
  - 'Run the settings test'
  - 'Run all no-auth tests'
  - 'Why did it fail?'
  - 'Fix it'
agent:
  # One of the installation's agent_configs. Or name a model with model_name.
  template_id: 'default_chat'
  system_prompt: './prompt.txt'
mcp_client_toolsets:
  maestrosmith:
    kind: 'stdio'
    command: 'maestrosmith'
    args: ['mcp', 'env:FLUTTER_PROJECT']
    # The server inherits little more than PATH and HOME. Declare each of these that you need, and list it here.
    # env:
    #   ANDROID_HOME: 'env:ANDROID_HOME'
    #   JAVA_HOME: 'env:JAVA_HOME'
    #   PATROL_CLI: 'env:PATROL_CLI'
    #   MAESTROSMITH_ALLOWED_TARGETS: 'env:MAESTROSMITH_ALLOWED_TARGETS'
    #   ANTHROPIC_API_KEY: 'secret:ANTHROPIC_API_KEY'
    #   PATROL_DEFINE_PASSWORD: 'secret:APP_PASSWORD'
