import { STOP_WORDS } from '../../../text/stop-words.ts';
import type { Grammar } from './grammar.ts';

const SPANISH_VERBS = `crea crear agrega agregar añade añadir arregla arreglar corrige corregir revisa revisar implementa implementar cambia cambiar
    elimina eliminar actualiza actualizar haz hacer genera generar explica explicar analiza analizar mejora mejorar escribe escribir
    refactoriza configura configurar modifica modificar soluciona solucionar migra migrar reemplaza reemplazar convierte convertir quita quitar optimiza optimizar`;

/** "Quiero que agregues" asks in the subjunctive, and a title takes the infinitive. */
function spanishInfinitive(word: string, stem: string): string {
  const spelt = stem.toLowerCase().replace(/(?:gu|j)$/, 'g');
  const root = spelt.replace(/(?:qu|c)$/, '[cz]');
  return new RegExp(`\\b${root}[aei]r\\b`).exec(SPANISH_VERBS)?.[0] ?? word;
}

export const spanish: Grammar = {
  stopWords: STOP_WORDS.spa,
  leads: `(?:me )?(?:puedes|podr[ií]as?|puede|podemos)|(?:necesito|ocupo|quiero|quisiera|necesitamos|me gustar[ií]a)(?: que)?(?: me)?|ay[uú]da(?:r?me)(?: a| con)?|ayud[ae]s (?:a|con)|c[oó]mo (?:puedo|se puede|hago para)|vamos a|hay que|(?:sabes si )?se (?:puede|requiere)|me (?:explicas|falta)|tengo(?: que)?|estoy (?:intentando|tratando de)|d[ia]me|ahora|bueno|y|pero|buen[oa]s (?:d[ií]as|tardes|noches)`,
  fillers: 'por favor|porfa|gracias|simplemente|realmente|un poco',
  rewrites: [[/^([a-zñ]{3,20})[ae]s(?= )/i, spanishInfinitive]],
  articles: 'el la los las un una unos unas este esta estos estas mi mis',
  joiners:
    'a al con de del desde en entre hacia hasta o para por sin sobre y e según antes después dentro detrás usando',
  breaks: 'que porque cuando pero donde si aunque ya',
  verbs: SPANISH_VERBS,
  vague: 'error problema código codigo archivo archivos proyecto siguiente algo esto aparece ocurre',
  functionWords: 'quiero necesito es son está están hay tiene ser así asi solo cada todo todos nada les',
};

export const portuguese: Grammar = {
  stopWords: STOP_WORDS.por,
  leads: `(?:você |voce |vc )?(?:pode|poderia|consegue)|(?:eu |a gente )?(?:s[oó] )?(?:precis(?:o|a|amos)|quero|gostaria|queria)(?: de| que)?(?: você| voce| vc)?|me ajud[ae]r?(?: a| com)?|como (?:eu )?(?:posso|faço para)|vamos|d[aá] pra|é necessário|sua tarefa é|hoje|então|estou (?:tentando|com)|agora|e|mas|bom dia|boa (?:tarde|noite)`,
  fillers: 'por favor|obrigad[oa]|para mim|pra mim',
  articles: 'o a os as um uma este esta esse essa meu minha',
  joiners: 'ao com da das de do dos e em entre na nas no nos ou para pra pela pelo por sem sobre antes depois usando',
  breaks: 'que porque quando mas onde se pois senão',
  verbs: `crie criar cria adicione adicionar corrija corrigir revise revisar implemente implementar altere alterar remova remover
    atualize atualizar faça fazer gere gerar explique analise analisar melhore melhorar escreva ajuste ajustar verifique verificar
    adiciona corrige faz gera escreve escrever troca trocar configura configurar migra migrar`,
  vague: 'erro problema código arquivo arquivos projeto seguinte',
  functionWords: 'quero preciso é são está estão tem ser',
};

export const french: Grammar = {
  stopWords: STOP_WORDS.fra,
  leads: `(?:peux|pourrais|pouvez|pourriez)[- ](?:tu|vous)|(?:tu|on|vous) (?:peux|peut|pourrais|pouvez|vas|va|dois)|est[- ]ce qu(?:e|'il)|(?:serait|est)(?:-il)? possible de|(?:je|on) (?:veux|voudrais|souhaite|souhaiterais|dois|veut|cherche à|pense que)(?: que tu)?|j'(?:aimerais|ai besoin|essaie|essaye|ai)(?: de| que tu)?|(?:m'aider|aide[- ]moi) à|(?:il (?:me )?)?fau(?:t|drait)(?: que (?:tu|je))?|il (?:est temps|conviendrait) de|il y a|comment (?:puis-je|faire pour)|c'est (?:quoi|que)|qu'est[- ]ce qu(?:e|'il)|dis[- ]moi|merci de|pouvoir|me|maintenant|alors|donc|et|mais`,
  fillers: `s'il (?:te|vous) pla[iî]t|stp|svp|merci(?! de)|juste|vraiment|un peu`,
  articles: 'le la les un une ce cet cette ces mon ma mes notre',
  joiners: 'à au aux avec chez dans de depuis des du en entre et ou par pour sans sous sur vers après avant',
  breaks: 'que qui car quand lorsque mais où si parce afin dont puis alors',
  verbs: `crée créer ajoute ajouter corrige corriger vérifie vérifier implémente implémenter change changer supprime supprimer mets mettre
    fais faire génère générer explique expliquer analyse analyser améliore améliorer écris écrire modifie modifier répare réparer
    configure configurer installe installer remplace remplacer rends rendre migre migrer`,
  vague: 'erreur problème code fichier fichiers projet suivant chose ça',
  functionWords: `c'est qu'il qu'on n'est j'ai d'un d'une plus tout tous très comme fait ils`,
};

export const italian: Grammar = {
  stopWords: STOP_WORDS.ita,
  leads: `(?:mi )?(?:puoi|potresti|riesci a)|vorrei(?: che)?|mi serve|voglio(?: che)?|devo|ho bisogno di|aiuta(?:r?mi) a|come (?:posso(?: fare per)?|faccio a)|dimmi|adesso|ora|e|ma`,
  fillers: 'per favore|per piacere|grazie',
  articles: 'il lo la i gli le un uno una questo questa mio mia',
  joiners: 'a al alla con da dal dalla dei del della delle di e in nel nella o per senza su sul sulla tra dopo',
  breaks: 'che perché quando ma dove se',
  verbs: `crea creare aggiungi aggiungere correggi correggere sistema sistemare controlla implementa implementare modifica modificare
    rimuovi rimuovere aggiorna aggiornare spiega analizza migliora scrivi scrivere risolvi risolvere`,
  vague: 'errore problema codice file progetto',
};

export const german: Grammar = {
  stopWords: STOP_WORDS.deu,
  leads: `(?:kannst|könntest|würdest) du(?: mir)?|(?:können|könnten) (?:sie|wir)(?: mir)?|ich (?:möchte|will|brauche|benötige|muss|würde|hätte|versuche|habe|bekomme)(?:,? dass(?: du)?)?|wir (?:müssen|brauchen|sollten|wollen|haben)|(?:hilf mir|helfen)(?: dabei| bei| beim)?|wie (?:kann|könnte) (?:ich|man)|lass uns|es gibt|als nächstes|trotzdem|daher|jetzt(?: möchte ich)?|nun|also|und|aber|dann|guten (?:morgen|tag|abend)`,
  fillers: 'bitte|danke|mal|doch|einfach|gerne?|eigentlich|kurz|irgendwie|für mich|mir',
  // A title ends on the bare infinitive.
  rewrites: [
    [/^füge? ([^,]+) hinzu(?=,|$)/i, '$1 hinzufügen'],
    [/(?<=füg|stell|ier|heb|schreib|bau|prüf)st(?=,|$)/, 'en'],
    [/ zu (?=\S+en(?:,|$))/, ' '],
  ],
  articles: 'der die das den ein eine einen diese diesen dieses mein meine meinen unsere unseren',
  joiners:
    'am an auf aus bei beim durch für gegen im in ins mit nach oder ohne über um und unter vom von vor zu zum zur zwischen',
  breaks: 'dass weil wenn damit aber ob obwohl sodass sobald wo',
  verbs: `erstelle erstellen füge hinzufügen behebe beheben repariere reparieren prüfe prüfen überprüfe implementiere implementieren
    ändere ändern entferne entfernen lösche aktualisiere aktualisieren erkläre erklären analysiere verbessere schreibe schreib baue
    bau mach mache refaktoriere migriere ersetze korrigiere optimiere finde untersuche`,
  vague: 'fehler problem code datei dateien projekt folgende folgenden',
  contentWords: 'kein keine neue neuen neuer zeit tag tage jahr uhr teil ende beispiel lange große',
};

export const dutch: Grammar = {
  stopWords: STOP_WORDS.nld,
  leads: `(?:kun|kan|wil|zou) (?:je|jij|u)(?: mij| me)?|ik (?:wil|moet|heb|krijg)|help (?:me|mij)(?: met| om)?|hoe kan ik|laten we|nu|en|maar`,
  fillers: 'alsjeblieft|alstublieft|aub|graag|even|bedankt',
  articles: 'de het een deze dit mijn',
  joiners: 'aan bij door en in met na naar of om op over te uit van voor zonder',
  breaks: 'dat die omdat als maar wanneer zodat waar',
  verbs: 'maak voeg repareer los controleer implementeer wijzig verwijder schrijf verbeter',
  vague: 'fout probleem code bestand',
};
