/** A canvas game in which D walks right. `test/fixtures/formats/page-v1.tape` is a scripted run of it, so its defaults must stay. */
export const walker = ({
  speed = 0.2,
  each = '',
} = {}) => `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<canvas width="400" height="50"></canvas><script>
  var [x, frames, last, isWalking, drawnAt] = [0, 0, 0, false, 0];
  const pen = document.querySelector('canvas').getContext('2d');
  onkeydown = onkeyup = ({ code, type }) => code === 'KeyD' && (isWalking = type === 'keydown');
  requestAnimationFrame(function frame(time) {
    requestAnimationFrame(frame);
    frames++;
    if (isWalking) x += ${speed} * (time - last);
    last = time;
    ${each}
    pen.clearRect(0, 0, 400, 50);
    pen.fillRect(x, 0, 4, 4);
    pen.fillRect(Math.random() * 400, 20 + Math.sin(time), 2, 2);
    pen.fillRect((drawnAt = frames % 400), 40, 1, 1);
  });
</script>`;

/** Runs in the walker's page. */
export const pick = () => ({
  x: window.x,
  frames: window.frames,
  isPainted:
    document.querySelector('canvas').getContext('2d').getImageData(window.drawnAt, 40, 1, 1)
      .data[3] === 255,
});
