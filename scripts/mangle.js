// A rollup plugin that shortens the names of class members which nothing outside can know.
// A game's own minifier cannot: it has no way to tell them from the public ones.
import { transform } from 'esbuild';
import ts from 'typescript';
import { entryPoints } from './entry-points.js';

const isOurs = (node) => !/[\\/]node_modules[\\/]/.test(node.getSourceFile().fileName);
const isHidden = (node) =>
  ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private ||
  ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal');
const isMember = (node) =>
  ts.isClassElement(node) || ts.isParameterPropertyDeclaration(node, node.parent);

function walk(node, visit) {
  if (visit(node) !== false) ts.forEachChild(node, (child) => void walk(child, visit));
}

/** Every name in the declarations that the entry points export, and in those that they mention. */
function publicNames(program, checker) {
  const [names, seen] = [new Set(), new Set()];
  const follow = (symbol) => {
    const target = symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const declaration of target?.declarations ?? []) {
      if (seen.has(declaration) || !isOurs(declaration)) continue;
      seen.add(declaration);
      walk(declaration, (node) => {
        if (node.parent?.body === node || (isMember(node) && isHidden(node))) return false;
        if (node.parent?.initializer === node && node.parent.type) return false;
        if (!ts.isIdentifier(node)) return true;
        if (!ts.isParameter(node.parent) || isMember(node.parent)) names.add(node.text);
        follow(checker.getSymbolAtLocation(node));
      });
    }
  };
  for (const source of Object.values(entryPoints)) {
    const module = checker.getSymbolAtLocation(program.getSourceFile(`${source}.ts`));
    checker.getExportsOfModule(module).forEach(follow);
  }
  return names;
}

/** The properties that a name stands for: its own, and that of the type which is expected there. */
function propertiesAt(name, checker) {
  const { parent } = name;
  const holder = parent.parent;
  const typesOf = (type) => (type ? [type, ...(type.types ?? [])] : []);
  let types = [];
  if (ts.isObjectLiteralExpression(holder)) types = typesOf(checker.getContextualType(holder));
  else if (ts.isBindingElement(parent)) types = typesOf(checker.getTypeAtLocation(holder));
  else if (ts.isClassLike(holder)) {
    const bases = holder.heritageClauses?.flatMap((clause) => clause.types) ?? [];
    types = bases.map((base) => checker.getTypeAtLocation(base));
  }
  const own = ts.isPropertyAccessExpression(parent) ? [checker.getSymbolAtLocation(name)] : [];
  return [...own, ...types.map((type) => type.getProperty(name.text)).filter(Boolean)];
}

function privateNames() {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, '.');
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  // RxJS calls these on whatever it is given, and JSON shows a frame's fields.
  const kept = publicNames(program, checker).add('unsubscribe').add('complete').add('active');
  const [members, uses] = [new Set(), new Map()];
  for (const file of fileNames) {
    const isFormat = /^src\/(tape|settings|node)\/|-shapes\.ts$/.test(file);
    walk(program.getSourceFile(file), (node) => {
      if (ts.isStringLiteral(node) && !ts.isLiteralTypeNode(node.parent)) kept.add(node.text);
      if (
        !ts.isIdentifier(node) ||
        (node.parent.name !== node && node.parent.propertyName !== node)
      )
        return;
      uses.set(node.text, (uses.get(node.text) ?? 0) + 1);
      if (isMember(node.parent)) members.add(node.text);
      const isForeign = (property) => !property?.declarations?.every(isOurs);
      const isStored = isFormat && ts.isObjectLiteralExpression(node.parent.parent);
      if (isStored || propertiesAt(node, checker).some(isForeign)) kept.add(node.text);
    });
  }
  const names = [...members].filter((name) => !kept.has(name));
  return names.sort((a, b) => uses.get(b) - uses.get(a) || a.localeCompare(b));
}

/** Each starts with a capital, as none of our other properties and none of RxJS's does. */
function shortName(index) {
  const letter = (first, at) => String.fromCharCode(first + (at % 26));
  return index < 26 ? letter(65, index) : shortName(Math.floor(index / 26) - 1) + letter(97, index);
}

export function mangle() {
  const names = privateNames();
  const mangleCache = Object.fromEntries(names.map((name, index) => [name, shortName(index)]));
  const mangleProps = new RegExp(`^(${names.join('|').replaceAll('$', '\\$')})$`);
  return {
    name: 'mangle',
    transform: async (code) => (await transform(code, { mangleProps, mangleCache })).code,
  };
}
