/** Words for positive, and then their opposites. */
const opposites = [
  ['1,+,+ve,true,wahr,vrai,verdadero', '0,-,-ve,false,falsch,faux,falso'],
  [
    'yes,y,ja,j,oui,si,sí,sì,sim,tak,kyllä,evet,да,是,はい,あり,有',
    'no,n,nein,nee,nej,nei,non,não,nao,nie,ei,hayır,нет,否,いいえ,なし,無',
  ],
  [
    'pos,positive,positiv,positif,positivo,positiva,positief,dodatni,陽性,阳性',
    'neg,negative,negativ,négatif,negatif,negativo,negativa,negatief,ujemny,陰性,阴性',
  ],
  ['checked,present,detected,reactive', 'unchecked,absent,not detected,undetected,non-reactive,nonreactive'],
];

/** Whether a word, in lower case, means positive. */
export const meanings = new Map(
  opposites.flatMap((pair) => pair.flatMap((words, at) => words.split(',').map((word) => [word, at === 0] as const))),
);
