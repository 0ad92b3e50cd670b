export const TEST_RUNNER_PATH = '/agui';
