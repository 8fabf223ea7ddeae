import type { PageParts } from '../page-parts.js';
import { patchMethod, prototypeOf } from '../patch.js';

const prefixed = (prefix: string, ends: string): string[] =>
  ends.split(' ').map((end) => prefix + end);

const eventTypes = (): string[] => [
  ...prefixed('key', 'down up press'),
  ...prefixed('mouse', 'down up move over out enter leave'),
  ...prefixed('pointer', 'down up move over out enter leave cancel lockchange lockerror'),
  ...prefixed('touch', 'start move end cancel'),
  ...prefixed('composition', 'start update end'),
  ...prefixed('animation', 'start iteration end cancel'),
  ...prefixed('transition', 'run start end cancel'),
  ...prefixed('', 'click dblclick auxclick contextmenu wheel gotpointercapture lostpointercapture'),
  ...prefixed(
    '',
    'focus blur focusin focusout beforeinput input change select submit reset invalid',
  ),
  ...prefixed('', 'cancel close beforetoggle toggle scroll scrollend resize orientationchange'),
  ...prefixed(
    '',
    'visibilitychange fullscreenchange fullscreenerror hashchange popstate online offline',
  ),
  ...prefixed('gamepad', 'connected disconnected'),
];

export function takeOverDomEvents({ page, gate }: PageParts): void {
  const types = eventTypes();
  for (const type of types) gate.guard(window, type);
  // Events such as `change` do not leave a shadow root.
  patchMethod<Element>(Element.prototype, 'attachShadow', (host, args, real) => {
    const root = real.apply(host, args) as ShadowRoot;
    if (page.values.isUnseen) return root;
    if (root.mode === 'closed') page.uses('a closed shadow root');
    else for (const type of types) gate.guard(root, type);
    page.markup.watch(root);
    return root;
  });

  gate.markAsOwn(EventTarget.prototype, 'dispatchEvent');
  gate.markAsOwn(
    HTMLElement.prototype,
    'click',
    'focus',
    'blur',
    'showPopover',
    'hidePopover',
    'togglePopover',
  );
  gate.markAsOwn(SVGElement.prototype, 'focus', 'blur');
  gate.markAsOwn(
    HTMLFormElement.prototype,
    'requestSubmit',
    'reset',
    'checkValidity',
    'reportValidity',
  );
  gate.markAsOwn(HTMLInputElement.prototype, 'select', 'checkValidity', 'reportValidity');
  gate.markAsOwn(prototypeOf('HTMLDialogElement'), 'show', 'showModal', 'close', 'requestClose');
  gate.markAsOwn(Document.prototype, 'execCommand');
  gate.guardClass(prototypeOf('VisualViewport'), 'viewport', ['resize', 'scroll']);
  gate.guardClass(prototypeOf('ScreenOrientation'), 'orientation', ['change']);
  gate.guardClass(prototypeOf('FontFaceSet'), 'fonts', ['loading', 'loadingdone', 'loadingerror']);

  // The tape has one event for all that the browser merged.
  patchMethod(PointerEvent.prototype, 'getCoalescedEvents', (event) => [event]);
  patchMethod(PointerEvent.prototype, 'getPredictedEvents', () => []);
}
