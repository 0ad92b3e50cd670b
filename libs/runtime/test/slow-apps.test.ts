import { button, FakeDevice, label } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';

describe.each([
  ['is polled', false],
  ['signals changes', true],
])('on a device that %s', (_name, signals) => {
  /** Its page slides out for 400 ms after a tap on Close. */
  function sliding() {
    const device = new FakeDevice(signals);
    let tappedAt = Infinity;
    device.draw = () => {
      const x = Math.max(0, device.time - tappedAt);
      const onTap = () => (tappedAt = Math.min(tappedAt, device.time));
      return [x < 400 && button('Close', { x, onTap }), x > 0 && label('Home')];
    };
    return device;
  }

  it('takes no page that is on its way out for a condition', async () => {
    const device = sliding();
    const { error } = await device.run('- repeat: {while: {visible: Close}, commands: [tapOn: Close]}');
    expect([error, device.touches]).toEqual([undefined, ['Close']]);
  });

  it('nor for an assertion', async () => {
    expect((await sliding().run('- tapOn: Close\n- assertVisible: Close')).status).toBe('failed');
  });

  it.each(['a spinner', 'a request'])('does not call an error absent during %s', async (sign) => {
    const device = new FakeDevice(signals);
    const [sent, answered] = [device.delayed(0), device.delayed(1000)];
    const working = () => sent.done && !answered.done;
    if (sign === 'a request') device.driver.isLoading = working;
    device.draw = () => [
      button(sent.done ? 'Sent' : 'Send', { onTap: () => [sent.start(), answered.start()] }),
      sign === 'a spinner' && working() && { role: 'progress' },
      answered.done && label('Error'),
    ];
    expect((await device.run('- tapOn: Send\n- assertNotVisible: Error')).status).toBe('failed');
  });

  it.each([false, true])('lets a slow "Next" finish before it taps the next one (spinner: %s)', async (spins) => {
    const device = new FakeDevice(signals);
    const [sent, turned] = [device.delayed(0), device.delayed(1200)];
    let finished = false;
    device.draw = () => [
      button('Next', { onTap: () => (turned.done ? (finished = true) : [sent.start(), turned.start()]) }),
      label(turned.done ? 'Address' : 'Name'),
      spins && sent.done && !turned.done && { role: 'progress' },
    ];
    await device.run('- tapOn: Next\n- tapOn: Next');
    expect(finished).toBe(true);
  });

  it('lets the app finish saving before it is launched again', async () => {
    const device = new FakeDevice(signals);
    const [sent, saved] = [device.delayed(0), device.delayed(800)];
    device.draw = () => [
      sent.done && !saved.done ? { role: 'progress' } : button('Save', { onTap: () => [sent.start(), saved.start()] }),
    ];
    device.driver.launch = async () => void device.received.push(saved.done ? 'after' : 'before');
    await device.run('- tapOn: Save\n- launchApp');
    expect(device.received).toEqual(['after']);
  });

  it('does not repeat a tap whose effect an assertion has seen, though it looks like a clock', async () => {
    const device = new FakeDevice(signals);
    let time = '9:00';
    device.draw = () => [button('View later', { onTap: () => (time = '10:00') }), label(time), button('Book')];
    await device.run('- tapOn: View later\n- assertVisible: "10:00"\n- tapOn: Book');
    expect(device.touches).toEqual(['View later', 'Book']);
  });

  it('keeps a password out of the live events, when its field got focus through its label', async () => {
    const device = new FakeDevice(signals);
    let focused = false;
    device.draw = () => [
      label('Password', { onTap: () => (focused = true) }),
      { role: 'field', secure: true, focused },
    ];
    const { report } = await device.run('- tapOn: Password\n- inputText: hunter22');
    expect(JSON.stringify(report)).not.toContain('hunter22');
  });
});
