import type { DeriveSettings } from '../../../indices/options.js';
import { elasticPresenter } from './elastic.js';
import { lassoPresenter } from './lasso.js';
import { pointsPresenter } from './points.js';
import type { FitterPresenter } from './presenter.js';

export const fitterPresenters: Record<DeriveSettings['method'], FitterPresenter> = {
  lasso: lassoPresenter,
  elastic: elasticPresenter,
  points: pointsPresenter,
};
