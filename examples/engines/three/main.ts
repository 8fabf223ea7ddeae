// An ordinary three.js game that does not import marblepad, for recording as a whole page.
import type { ColliderDesc } from '@dimforge/rapier3d-compat';
import * as THREE from 'three';

/** The force of a held key on the 1 kg ball, in newtons. */
const PUSH = 12;
const CRATES = 8;
const STEP_MS = 1000 / 60;

const { default: RAPIER } = await import('@dimforge/rapier3d-compat');
await RAPIER.init();
const crateUrl = new URL('./crate.png?no-inline', import.meta.url);
const map = await new THREE.TextureLoader().loadAsync(crateUrl.href);
map.colorSpace = THREE.SRGBColorSpace;

const renderer = new THREE.WebGLRenderer();
renderer.setSize(480, 320);
renderer.setClearColor('#131833');
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(45, 480 / 320, 1, 50);
camera.position.set(0, 10, 11);
camera.lookAt(0, -1, 0);
const floor = new THREE.Mesh(
  new THREE.BoxGeometry(12, 1, 10).translate(0, -0.5, 0),
  new THREE.MeshBasicMaterial({ color: '#2b3566' }),
);
const scene = new THREE.Scene().add(floor, new THREE.HemisphereLight('white', '#222222', 3));
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
world.createCollider(RAPIER.ColliderDesc.cuboid(6, 0.5, 5).setTranslation(0, -0.5, 0));
// Invisible walls keep everything on the floor.
for (const side of [-1, 1]) {
  world.createCollider(RAPIER.ColliderDesc.cuboid(1, 9, 7).setTranslation(7 * side, 0, 0));
  world.createCollider(RAPIER.ColliderDesc.cuboid(8, 9, 1).setTranslation(0, 0, 6 * side));
}

function add(mesh: THREE.Mesh, collider: ColliderDesc, x: number, z: number) {
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, 1, z));
  world.createCollider(collider, body);
  scene.add(mesh);
  return { mesh, body };
}

const blue = new THREE.MeshLambertMaterial({ color: '#4cc9ff', flatShading: true });
const ballMesh = new THREE.Mesh(new THREE.IcosahedronGeometry(0.5, 1), blue);
const ball = add(ballMesh, RAPIER.ColliderDesc.ball(0.5).setMass(1), 0, 4);
ball.body.setAngularDamping(2);
const wood = new THREE.MeshLambertMaterial({ map });
const crates = Array.from({ length: CRATES }, (_, column) => {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(0.7, 1.6, 0.7), wood);
  const collider = RAPIER.ColliderDesc.cuboid(0.35, 0.8, 0.35).setMass(0.3).setFriction(1.5);
  // Each crate has a column of its own, so none starts inside another.
  const x = (column - CRATES / 2 + 0.3 + 0.4 * Math.random()) * 1.25;
  return add(mesh, collider, x, 6 * Math.random() - 4);
});

const keys = new Set<string>();
const held = (...codes: string[]): number => Number(codes.some((code) => keys.has(code)));
addEventListener('keydown', (event) => {
  if (event.code === 'Space' || event.code.startsWith('Arrow')) event.preventDefault();
  keys.add(event.code);
  const isOnFloor = Math.abs(ball.body.translation().y - 0.5) < 0.05;
  if (event.code === 'Space' && isOnFloor)
    ball.body.setLinvel({ ...ball.body.linvel(), y: 5 }, true);
});
addEventListener('keyup', (event) => keys.delete(event.code));
addEventListener('blur', () => keys.clear());

function step(): void {
  const x = held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft');
  const z = held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp');
  ball.body.resetForces(false);
  ball.body.addForce({ x: PUSH * x, y: 0, z: PUSH * z }, true);
  world.step();
}

const score = document.querySelector('#score')!;
let simulated = 0;
function frame(now: number): void {
  // After a stall, catch up by 100 ms at most.
  simulated = Math.max(simulated, now - 100);
  for (; simulated + STEP_MS <= now; simulated += STEP_MS) step();
  for (const { mesh, body } of [ball, ...crates]) {
    mesh.position.copy(body.translation());
    mesh.quaternion.copy(body.rotation());
  }
  const down = crates.filter(({ mesh }) => mesh.position.y < 0.5).length;
  score.textContent = `Score: ${down} of ${CRATES}`;
  renderer.render(scene, camera);
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
