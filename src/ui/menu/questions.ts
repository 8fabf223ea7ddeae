import { Subscription } from 'rxjs';
import type { InputHost } from '../../controls/input-host.js';
import { element } from '../element.js';
import { steerMenu } from '../navigation/navigate-menu.js';
import type { OpenMenu } from '../navigation/open-menu.js';
import type { QuestionOptions } from './menu-context.js';

/** The modal dialog in which a controls menu asks one thing at a time. The game hears nothing meanwhile. */
export class Questions {
  readonly dialog = element('dialog', { className: 'mp-ask', tabIndex: -1 });
  private current: Subscription | undefined;

  /** `players` are those who may answer. `onCancel` must end the question. */
  constructor(
    private readonly host: InputHost,
    private readonly players: OpenMenu['players'],
    private readonly onCancel: () => void,
  ) {
    const { dialog } = this;
    dialog.oncancel = (event): void => {
      event.preventDefault();
      onCancel();
    };
    // A browser may close it without asking, as for Android's back button.
    dialog.onclose = (): void => (this.current && !dialog.open ? onCancel() : undefined);
    // The second click of a double click lands on whatever the first has put there.
    const dropSecondClick = (event: MouseEvent): void => {
      if (event.detail > 1) event.stopPropagation();
    };
    dialog.addEventListener('click', dropSecondClick, true);
  }

  get isAsking(): boolean {
    return !!this.current;
  }

  ask(
    title: string,
    content: readonly Node[],
    { navigates = true, onPress }: QuestionOptions,
  ): Subscription {
    const { dialog, host, players, onCancel: onBack } = this;
    // This comes before the old question ends, so that the game gets nothing in between.
    const block = host.block().subscribe();
    this.end();
    dialog.ariaLabel = title;
    dialog.replaceChildren(element('h3', {}, title), ...content);
    dialog.showModal();
    if (!navigates) dialog.focus();
    const question = (this.current = new Subscription(() => {
      this.current = undefined;
      dialog.close();
    }));
    question.add(
      steerMenu(dialog, host, {
        players,
        onBack,
        onPress,
        ...(!navigates && { cursor: undefined }),
      }),
    );
    question.add(block);
    return question;
  }

  end(): void {
    this.current?.unsubscribe();
  }
}
