package diplomacy

// standardMap is the standard map, a line to a place: its code, its name, whose home it is
// (* for a neutral centre), then where an army and where a fleet can move from it.
const standardMap = `
adr|Adriatic Sea|||alb apu ion tri ven
aeg|Aegean Sea|||bul/sc con eas gre ion smy
alb|Albania||gre ser tri|adr gre ion tri
ank|Ankara|turkey|arm con smy|arm bla con
apu|Apulia||nap rom ven|adr ion nap ven
arm|Armenia||ank sev smy syr|ank bla sev
bal|Baltic Sea|||ber bot den kie lvn pru swe
bar|Barents Sea|||nwg nwy stp/nc
bel|Belgium|*|bur hol pic ruh|eng hol nth pic
ber|Berlin|germany|kie mun pru sil|bal kie pru
bla|Black Sea|||ank arm bul/ec con rum sev
boh|Bohemia||gal mun sil tyr vie|
bot|Gulf of Bothnia|||bal fin lvn stp/sc swe
bre|Brest|france|gas par pic|eng gas mao pic
bud|Budapest|austria|gal rum ser tri vie|
bul|Bulgaria|*|con gre rum ser|
bur|Burgundy||bel gas mar mun par pic ruh|
cly|Clyde||edi lvp|edi lvp nao nwg
con|Constantinople|turkey|ank bul smy|aeg ank bla bul/ec bul/sc smy
den|Denmark|*|kie swe|bal hel kie nth ska swe
eas|Eastern Mediterranean|||aeg ion smy syr
edi|Edinburgh|england|cly lvp yor|cly nth nwg yor
eng|English Channel|||bel bre iri lon mao nth pic wal
fin|Finland||nwy stp swe|bot stp/sc swe
gal|Galicia||boh bud rum sil ukr vie war|
gas|Gascony||bre bur mar par spa|bre mao spa/nc
gre|Greece|*|alb bul ser|aeg alb bul/sc ion
hel|Helgoland Bight|||den hol kie nth
hol|Holland|*|bel kie ruh|bel hel kie nth
ion|Ionian Sea|||adr aeg alb apu eas gre nap tun tys
iri|Irish Sea|||eng lvp mao nao wal
kie|Kiel|germany|ber den hol mun ruh|bal ber den hel hol
lon|London|england|wal yor|eng nth wal yor
lvn|Livonia||mos pru stp war|bal bot pru stp/sc
lvp|Liverpool|england|cly edi wal yor|cly iri nao wal
lyo|Gulf of Lyon|||mar pie spa/sc tus tys wes
mao|Mid-Atlantic Ocean|||bre eng gas iri naf nao por spa/nc spa/sc wes
mar|Marseilles|france|bur gas pie spa|lyo pie spa/sc
mos|Moscow|russia|lvn sev stp ukr war|
mun|Munich|germany|ber boh bur kie ruh sil tyr|
naf|North Africa||tun|mao tun wes
nao|North Atlantic Ocean|||cly iri lvp mao nwg
nap|Naples|italy|apu rom|apu ion rom tys
nth|North Sea|||bel den edi eng hel hol lon nwg nwy ska yor
nwg|Norwegian Sea|||bar cly edi nao nth nwy
nwy|Norway|*|fin stp swe|bar nth nwg ska stp/nc swe
par|Paris|france|bre bur gas pic|
pic|Picardy||bel bre bur par|bel bre eng
pie|Piedmont||mar tus tyr ven|lyo mar tus
por|Portugal|*|spa|mao spa/nc spa/sc
pru|Prussia||ber lvn sil war|bal ber lvn
rom|Rome|italy|apu nap tus ven|nap tus tys
ruh|Ruhr||bel bur hol kie mun|
rum|Rumania|*|bud bul gal ser sev ukr|bla bul/ec sev
ser|Serbia|*|alb bud bul gre rum tri|
sev|Sevastopol|russia|arm mos rum ukr|arm bla rum
sil|Silesia||ber boh gal mun pru war|
ska|Skagerrak|||den nth nwy swe
smy|Smyrna|turkey|ank arm con syr|aeg con eas syr
spa|Spain|*|gas mar por|
stp|St Petersburg|russia|fin lvn mos nwy|
swe|Sweden|*|den fin nwy|bal bot den fin nwy ska
syr|Syria||arm smy|eas smy
tri|Trieste|austria|alb bud ser tyr ven vie|adr alb ven
tun|Tunis|*|naf|ion naf tys wes
tus|Tuscany||pie rom ven|lyo pie rom tys
tyr|Tyrolia||boh mun pie tri ven vie|
tys|Tyrrhenian Sea|||ion lyo nap rom tun tus wes
ukr|Ukraine||gal mos rum sev war|
ven|Venice|italy|apu pie rom tri tus tyr|adr apu tri
vie|Vienna|austria|boh bud gal tri tyr|
wal|Wales||lon lvp yor|eng iri lon lvp
war|Warsaw|russia|gal lvn mos pru sil ukr|
wes|Western Mediterranean|||lyo mao naf spa/sc tun tys
yor|Yorkshire||edi lon lvp wal|edi lon nth
bul/ec|east coast|||bla con rum
bul/sc|south coast|||aeg con gre
spa/nc|north coast|||gas mao por
spa/sc|south coast|||lyo mao mar por wes
stp/nc|north coast|||bar nwy
stp/sc|south coast|||bot fin lvn`
