export type ActionNames<A extends string = string> = { readonly [Action in A]?: string };

/** What the player calls an action: its entry in `names`, or else `quickSave` as "Quick save". */
export function actionName(action: string, names: ActionNames = {}): string {
  if (Object.hasOwn(names, action) && names[action]) return names[action];
  return action
    .replace(/[a-z](?=[A-Z])/g, '$& ')
    .replace(/[_-]/g, ' ')
    .toLowerCase()
    .replace(/^./u, (first) => first.toUpperCase());
}
