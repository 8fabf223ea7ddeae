// A real page runs other streams too. Alone, a pipeline would get RxJS specialised for it.
import {
  debounceTime,
  distinctUntilChanged,
  filter,
  map,
  merge,
  range,
  scan,
  share,
  Subject,
  switchMap,
  take,
  VirtualTimeScheduler,
} from 'rxjs';

const scheduler = new VirtualTimeScheduler();
const clicks = new Subject();
const shared = clicks.pipe(
  map((n) => ({ n })),
  share(),
);
merge(
  shared.pipe(
    filter(({ n }) => n % 3),
    scan((sum, { n }) => sum + n, 0),
    distinctUntilChanged(),
  ),
  shared.pipe(switchMap(({ n }) => range(n, 3).pipe(take(2)))),
  shared.pipe(debounceTime(5, scheduler)),
).subscribe(() => {});
for (let n = 0; n < 20_000; n++) clicks.next(n);
scheduler.flush();
