/** No figure that is saved rests on fewer patients than this. */
export const leastPatients = 5;

/** Stands for the labels that fewer rows than that share. */
export const rareLabels = 'rare labels';
