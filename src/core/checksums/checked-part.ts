/** What a game's checksums are of: its world, or what its `checksumOf` picks. */
export function checkedPartOf<World>(
  game: { checksumOf?(world: World): unknown },
  world: World,
): unknown {
  if (!game.checksumOf) return world;
  const part = game.checksumOf(world);
  if (part !== undefined) return part;
  throw new TypeError(
    "The game's checksumOf returned undefined, so a check would compare nothing. Return the part of the world that matters.",
  );
}
