import { Referee } from '../kinds/mastermind/referee.js';
import type { Game, GameTask } from '../model/suite.js';
import type { Channel, Partner } from './engine.js';

/** The built-in games. */
const GAMES: Readonly<Record<Game['name'], new (task: GameTask, channel: Channel) => Partner>> = {
  mastermind: Referee,
};

export function startGame(task: GameTask, channel: Channel): Partner {
  return new GAMES[task.game.name](task, channel);
}
