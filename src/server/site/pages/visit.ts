/** What the components of a page know of the request. */
import { DateTime } from 'luxon';
import { type Context, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Catalogue } from '../../../core/messages/catalogue.js';
import type { RunningCourse } from '../../../course/running-course.js';
import type { Visit } from '../site.js';

export const CurrentVisit: Context<Visit | undefined> = createContext<Visit | undefined>(undefined);

const TIME_FORMAT = {
  ...({ weekday: 'short', day: 'numeric', month: 'short', year: 'numeric' } as const),
  ...({ hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23', timeZoneName: 'short' } as const),
};

export function useVisit(): Visit {
  const visit = useContext(CurrentVisit);
  if (!visit) throw new Error('this component is not inside a page of the site');
  return visit;
}

export function useCourse(): RunningCourse {
  return useVisit().var.site.running;
}

export function useMessages<Messages>(catalogue: Catalogue<Messages>): Messages {
  return catalogue[useVisit().var.locale];
}

/** Writes times in the course's zone, which the text names. */
export function useTimes(): { exact(time: number | DateTime): string; relative(time: DateTime): string } {
  const { locale: language, site } = useVisit().var;
  const locale = language === 'en' ? 'en-GB' : language;
  const { course, now } = site.running;
  return {
    exact: (time) => DateTime.fromMillis(time.valueOf(), { zone: course.timeZone, locale }).toLocaleString(TIME_FORMAT),
    relative: (time) => time.toRelative({ base: DateTime.fromMillis(now()), locale }) ?? '',
  };
}
