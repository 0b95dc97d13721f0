export function formatSeconds(seconds: number): string {
  const whole = Math.round(seconds);
  return whole < 60 ? `${whole} s` : `${Math.floor(whole / 60)} min ${whole % 60} s`;
}

/** Shows the share done and the time left: on one line in a terminal, and a line a tenth in a log. */
export function progressPrinter(stream: NodeJS.WriteStream): (share: number) => void {
  const steps = stream.isTTY ? 100 : 10;
  let started = 0;
  let shown = 0;
  return (share) => {
    started ||= performance.now();
    const step = Math.floor(share * steps + 1e-6);
    if (step === shown) return;
    shown = step;
    const left = (((performance.now() - started) / 1000) * Math.max(1 - share, 0)) / share;
    const line = `Tracing ${(step * 100) / steps}%, ${formatSeconds(left)} left`;
    stream.write(stream.isTTY ? `\r\x1b[K${step < steps ? line : ''}` : `${line}\n`);
  };
}
