// An ordinary KAPLAY game that does not import marblepad, for recording as a whole page.
import kaplay from 'kaplay';

/** In pixels per second squared. */
const GRAVITY = 1600;
const FLOOR = 280;

const canvas = document.querySelector('canvas')!;
const k = kaplay({ canvas, width: 480, height: 320, background: '#131833', global: false });
k.loadSprite('runner', new URL('./runner.png?no-inline', import.meta.url).href);
k.loadSound('jump', new URL('./jump.wav?no-inline', import.meta.url).href);

k.scene('run', () => {
  k.setGravity(GRAVITY);
  k.add([
    k.rect(480, 40),
    k.pos(0, FLOOR),
    k.color('#2b3566'),
    k.area(),
    k.body({ isStatic: true }),
  ]);
  const runner = k.add([k.sprite('runner'), k.pos(80, FLOOR), k.anchor('bot'), k.area(), k.body()]);
  const label = k.add([k.text('', { size: 20 }), k.pos(12, 12)]);

  let score = 0;
  let best = Number(localStorage.getItem('runner-best')) || 0;
  function showScore(): void {
    label.text = `Score: ${score}  Best: ${best}`;
    canvas.ariaLabel = label.text;
  }
  showScore();

  function addPost(): void {
    const post = k.add([
      k.rect(20, k.randi(20, 56)),
      k.pos(500, FLOOR),
      k.anchor('bot'),
      k.color('#ff6b6b'),
      k.area(),
      k.move(k.LEFT, 220),
      'post',
    ]);
    post.onUpdate(() => {
      if (post.pos.x > -10) return;
      post.destroy();
      score += 1;
      best = Math.max(best, score);
      localStorage.setItem('runner-best', String(best));
      showScore();
    });
    k.wait(k.rand(0.9, 1.8), addPost);
  }
  addPost();

  k.onKeyDown('left', () => runner.move(-200, 0));
  k.onKeyDown('right', () => runner.move(200, 0));
  k.onKeyPress('space', () => {
    if (!runner.isGrounded()) return;
    runner.jump(620);
    k.play('jump');
  });
  runner.onUpdate(() => {
    runner.pos.x = k.clamp(runner.pos.x, 16, 464);
  });
  runner.onCollide('post', () => k.go('run'));
});

k.onLoad(() => k.go('run'));
