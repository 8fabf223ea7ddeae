// An ordinary Phaser game, which knows nothing of marblepad. Run with the arrows, and jump with Space.
import Phaser from 'phaser';

const GRAVITY = 900;
const RUN_SPEED = 220;
const JUMP_SPEED = 520;
const LEVEL_WIDTH = 6400;

type Body = Phaser.Types.Physics.Arcade.SpriteWithDynamicBody;

class Level extends Phaser.Scene {
  private hero!: Body;
  private keys!: Phaser.Types.Input.Keyboard.CursorKeys;

  create(): void {
    this.makeTextures();
    for (let x = 0; x < LEVEL_WIDTH; x += 260)
      this.add.image(x, Phaser.Math.Between(40, 220), 'cloud').setScrollFactor(0.4).setAlpha(0.5);

    const blocks = this.physics.add.staticGroup();
    const coins = this.physics.add.staticGroup();
    const beetles = this.physics.add.group({
      bounceX: 1,
      velocityX: -50,
      collideWorldBounds: true,
    });
    for (let x = 16; x < LEVEL_WIDTH; x += 32) blocks.create(x, 464, 'block');
    for (let x = 300; x < LEVEL_WIDTH; x += 240) {
      const y = 368 - 32 * Phaser.Math.Between(0, 3);
      for (const offset of [0, 32, 64]) {
        blocks.create(x + offset, y, 'block');
        coins.create(x + offset, y - 40, 'coin');
      }
      beetles.create(x + 150, 420, 'beetle');
    }

    this.physics.world.setBounds(0, 0, LEVEL_WIDTH, 480);
    this.hero = this.physics.add.sprite(80, 400, 'hero').setCollideWorldBounds(true);
    this.cameras.main.setBounds(0, 0, LEVEL_WIDTH, 480).startFollow(this.hero, true, 0.1, 0.1);
    this.keys = this.input.keyboard!.createCursorKeys();

    const label = this.add.text(16, 12, 'Coins: 0', { font: '22px sans-serif' }).setScrollFactor(0);
    let score = 0;
    this.physics.add.collider(this.hero, blocks);
    this.physics.add.collider(beetles, blocks);
    this.physics.add.overlap(this.hero, coins, (_, coin) => {
      (coin as Body).destroy();
      label.setText(`Coins: ${++score}`);
    });
    this.physics.add.overlap(this.hero, beetles, (_, beetle) => {
      if (this.hero.body.velocity.y > 0) (beetle as Body).destroy();
      this.hero.setVelocityY(-JUMP_SPEED / 2);
    });
  }

  override update(): void {
    const { left, right, space } = this.keys;
    this.hero.setVelocityX(RUN_SPEED * (Number(right.isDown) - Number(left.isDown)));
    if (space.isDown && this.hero.body.blocked.down) this.hero.setVelocityY(-JUMP_SPEED);
  }

  private makeTextures(): void {
    const shapes = [
      ['block', 0x3d8b5a, 32, 32, 4],
      ['coin', 0xffd34c, 16, 16, 8],
      ['beetle', 0xff5c6c, 28, 18, 8],
      ['hero', 0x4cc9ff, 24, 36, 8],
      ['cloud', 0x7a88c9, 120, 36, 18],
    ] as const;
    for (const [name, colour, width, height, radius] of shapes)
      this.make
        .graphics()
        .fillStyle(colour)
        .fillRoundedRect(0, 0, width, height, radius)
        .generateTexture(name, width, height)
        .destroy();
  }
}

new Phaser.Game({
  width: 800,
  height: 480,
  backgroundColor: '#28305c',
  physics: { default: 'arcade', arcade: { gravity: { x: 0, y: GRAVITY } } },
  scene: Level,
});
