import type { Task } from '../core/job.js';
import { simulations } from './simulate/simulations.js';

/** Every task that a job may hand out, by name. A worker loads only the one that it is asked for. */
const tasks: Record<string, () => Promise<Task<unknown, unknown, unknown>>> = {
  'ROC marker': async () => (await import('../roc/marker-task.js')).markerTask,
  'validate index': async () => (await import('../validate/index-task.js')).indexTask,
  'fit index': async () => (await import('../indices/fitting/typical-fit.js')).fitTask,
  'cross-validate index': async () => (await import('../indices/evaluation/fold-task.js')).foldTask,
  'check probabilities': async () => (await import('../indices/performance/unseen-odds.js')).performanceTask,
  'indicator AUC': async () => (await import('../indices/evaluation/comparisons.js')).aucTask,
  'CRSS mean': async () => (await import('../indices/evaluation/comparisons.js')).meanTask,
  'verification bootstrap': async () => (await import('../accuracy/verification/bootstrap.js')).resampleTask,
  'latent chain': async () => (await import('../accuracy/latent/fit.js')).chainTask,
  'latent leave-one-out': async () => (await import('../accuracy/latent/predictions.js')).leaveOneOutTask,
  'latent predictions': async () => (await import('../accuracy/latent/predictions.js')).predictTask,
};

for (const { name, load } of simulations)
  tasks[`simulate ${name}`] = async () =>
    (await import('../accuracy/simulation/blocks.js')).blockTask((await load()).simulation);

export function loadTask(name: string): Promise<Task<unknown, unknown, unknown>> {
  const load = tasks[name];
  if (!load) throw new Error(`The task "${name}" is not registered`);
  return load();
}
