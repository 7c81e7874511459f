package board

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/engine/tomlfile"
)

// reportFunc is told of each mistake in a file, and of where it stands in Induna's own form.
type reportFunc func(at tomlfile.Path, format string, args ...any)

// builder makes a board from its file.
type builder struct {
	*Board
	report   reportFunc
	mistakes int
}

// mostMistakes is how many are reported. One slip can cause hundreds.
const mostMistakes = 40

func (b *builder) fault(at tomlfile.Path, format string, args ...any) {
	b.mistakes++
	if b.mistakes <= mostMistakes {
		b.report(at, format, args...)
	}
}

// build returns a board that is of use only if nothing was reported.
func build(f file, report reportFunc) *Board {
	b := &builder{Board: &Board{byCode: map[string]*Place{}}, report: report}
	if n := len(f.Provinces); n < 2 || n > MostProvinces {
		b.fault(tomlfile.Path{"provinces"}, "a board has from 2 to %d provinces, and this has %d", MostProvinces, n)
	}
	if n := len(f.Powers); n < 2 || n > MostPowers {
		b.fault(tomlfile.Path{"powers"}, "a board has from 2 to %d powers, and this has %d", MostPowers, n)
	}
	if b.mistakes > 0 {
		return nil
	}
	b.addPlaces(f)
	b.addBorders(f)
	b.addPowers(f)
	b.addRules(f)
	b.addDrawing(f)
	if b.mistakes == 0 {
		b.checkGraph(f)
	}
	f.Centres = codesOf(b.Centres)
	b.file = f
	b.text = sync.OnceValue(f.write)
	b.digest = sync.OnceValue(func() engine.Digest { return sha256.Sum256(b.Text()) })
	b.fingerprint = sync.OnceValue(b.takeFingerprint)
	return b.Board
}

func codesOf(places []*Place) string {
	var codes []string
	for _, p := range places {
		codes = append(codes, p.code)
	}
	return strings.Join(codes, " ")
}

var (
	validCode  = regexp.MustCompile(`^[a-z0-9]{2,12}$`)
	validCoast = regexp.MustCompile(`^[a-z]{2,8}$`)
	validRole  = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)
	// validName keeps a name to one line, and free of whatever would divide an order.
	validName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN '’.,:&()/+-]*$`)
)

// checkName is for any text that letters will show.
func (b *builder) checkName(name string, at ...string) string {
	const longest = 60
	name = strings.TrimSpace(name)
	switch {
	case name == "":
		b.fault(at, "%s is missing", tomlfile.Path(at))
	case !validName.MatchString(name) || utf8.RuneCountInString(name) > longest:
		b.fault(at, "%.70q cannot be a name: use up to %d letters, digits, spaces and plain punctuation", name, longest)
	}
	return name
}

var coastNames = map[string]string{"nc": "north coast", "sc": "south coast", "ec": "east coast", "wc": "west coast"}

func (b *builder) addPlace(p *Place) {
	p.index = len(b.Places) + 1
	p.label = spelling.Capitalise(p.code)
	b.Places = append(b.Places, p)
	b.byCode[p.code] = p
}

func (b *builder) addPlaces(f file) {
	const mostCoasts, mostOtherNames = 4, 12
	for _, code := range slices.Sorted(maps.Keys(f.Provinces)) {
		entry := f.Provinces[code]
		at := tomlfile.Path{"provinces", code}
		if !validCode.MatchString(code) || code == "army" || code == "fleet" {
			b.fault(at, "%.20q cannot be a province's code: use 2 to 12 small letters and digits", code)
		}
		p := &Place{code: code, name: b.checkName(entry.Name, "provinces", code, "name"), sea: entry.Sea, convoys: entry.Sea || entry.Convoys}
		p.province = p
		p.otherNames = strings.Fields(strings.ToLower(entry.Also))
		p.admits[Army] = !entry.Sea
		p.admits[Fleet] = entry.Sea || entry.Fleet != ""
		switch {
		case entry.Sea && (entry.Army != "" || entry.Coasts != nil):
			b.fault(at, "%s is a sea, so it has no neighbours for an army, and no coasts", code)
		case entry.Coasts != nil && entry.Fleet != "":
			b.fault(at, "%s has coasts, so give a fleet's neighbours under each of those", code)
		case len(entry.Coasts) == 1 || len(entry.Coasts) > mostCoasts:
			b.fault(at, "%s can have from 2 to %d coasts; for one, write fleet", code, mostCoasts)
		case entry.Convoys && !entry.Sea && entry.Fleet == "":
			b.fault(at, "a fleet can convoy in %s only if it has one coast", code)
		case len(p.otherNames) > mostOtherNames:
			b.fault(at, "%s can have up to %d other names", code, mostOtherNames)
		}
		b.addPlace(p)
	}
	b.Provinces = slices.Clip(slices.Clone(b.Places))
	for _, p := range b.Provinces {
		labels := slices.Sorted(maps.Keys(f.Provinces[p.code].Coasts))
		for _, label := range labels[:min(mostCoasts, len(labels))] {
			if !validCoast.MatchString(label) {
				b.fault(tomlfile.Path{"provinces", p.code, "coasts"}, "%.20q cannot name a coast: use nc, sc, ec, wc or a short word", label)
			}
			coast := &Place{code: p.code + "/" + label, name: p.name + " (" + cmp.Or(coastNames[label], label) + ")", province: p}
			coast.admits[Fleet] = true
			p.coasts = slices.Clip(append(p.coasts, coast))
			b.addPlace(coast)
		}
	}
}

// places reads a list of codes, and leaves out any that is wrong.
func (b *builder) places(list string, at ...string) (found []*Place) {
	for code := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(list, ",", " "))) {
		if p := b.byCode[code]; p != nil {
			found = append(found, p)
		} else if b.mistakes < mostMistakes {
			b.fault(at, "%.20q is not the code of a province or a coast%s", code, b.hint(code))
		}
	}
	return inOrder(found)
}

func (b *builder) hint(code string) string {
	named := slices.IndexFunc(b.Provinces, func(p *Place) bool { return spelling.Fold(p.name) == spelling.Fold(code) })
	if named < 0 {
		return ""
	}
	return "; write " + b.Provinces[named].code
}

func inOrder(places []*Place) []*Place {
	slices.SortFunc(places, Compare)
	return slices.Clip(slices.Compact(places))
}

// provinces reads a list in which a coast would make no sense.
func (b *builder) provinces(list string, at ...string) []*Place {
	return provincesOf(b.places(list, at...))
}

func provincesOf(places []*Place) (provinces []*Place) {
	for _, p := range places {
		provinces = append(provinces, p.province)
	}
	return inOrder(provinces)
}

func (b *builder) addBorders(f file) {
	for _, p := range b.Provinces {
		entry := f.Provinces[p.code]
		b.addMoves(p, Army, entry.Army, "provinces", p.code, "army")
		b.addMoves(p, Fleet, entry.Fleet, "provinces", p.code, "fleet")
		waters := slices.Clone(p.reach[Fleet])
		for _, coast := range p.coasts {
			_, label, _ := strings.Cut(coast.code, "/")
			b.addMoves(coast, Fleet, entry.Coasts[label], "provinces", p.code, "coasts", label)
			waters = append(waters, coast.reach[Fleet]...)
		}
		p.waters = inOrder(waters)
		p.borders = inOrder(slices.Concat(p.waters, p.reach[Army]))
	}
}

func (b *builder) addMoves(from *Place, kind Kind, list string, at ...string) {
	const mostNeighbours = 60
	moves := b.places(list, at...)
	if len(moves) > mostNeighbours {
		b.fault(at, "%s has more than %d neighbours", from.code, mostNeighbours)
	}
	for _, to := range moves {
		switch {
		case to.province == from.province:
			b.fault(at, "%s cannot be its own neighbour", from.code)
		case kind == Fleet && to.coasts != nil:
			b.fault(at, "say which coast of %s a fleet reaches from %s: %s", to.code, from.code, codesOf(to.coasts))
		case !to.admits[kind]:
			b.fault(at, "%s is a neighbour of %s for %s, but no %s can stand there", to.code, from.code, plural(kind), kind.Noun())
		}
	}
	from.moves[kind] = moves
	from.reach[kind] = provincesOf(moves)
}

func plural(kind Kind) string { return [...]string{"", "armies", "fleets"}[kind] }

const neutralRole = "neutral"

func (b *builder) addPowers(f file) {
	for _, p := range b.provinces(f.Centres, "centres") {
		p.centre = true
	}
	for _, role := range slices.Sorted(maps.Keys(f.Powers)) {
		entry := f.Powers[role]
		power := &Power{board: b.Board, index: len(b.Powers) + 1, role: engine.Role(role)}
		if !validRole.MatchString(role) || power.role.Reserved() || role == neutralRole {
			b.fault(tomlfile.Path{"powers", role}, "%.50q cannot be a power's role: use one word in small letters, that is no part of an order", role)
		}
		power.name = b.checkName(cmp.Or(entry.Name, spelling.Capitalise(role)), "powers", role, "name")
		if entry.Adjective != "" {
			power.adjective = b.checkName(entry.Adjective, "powers", role, "adjective")
		}
		b.Powers = slices.Clip(append(b.Powers, power))
		b.addHoldings(power, entry)
	}
	b.Centres = slices.Clip(slices.DeleteFunc(slices.Clone(b.Provinces), func(p *Place) bool { return !p.centre }))
	for _, power := range b.Powers {
		role := string(power.role)
		for _, p := range b.provinces(f.Powers[role].Land, "powers", role, "land") {
			if p.sea || p.centre || p.firstHolder != nil {
				b.fault(tomlfile.Path{"powers", role, "land"}, "%s is a sea, a centre or another power's land", p.code)
			}
			p.firstHolder = power
		}
		for i, text := range f.Powers[role].Units {
			b.addUnit(power, text, tomlfile.Path{"powers", role, "units"}.Item(i))
		}
	}
	if f.NeutralArmies != "" || f.NeutralsReturn {
		b.Neutral = &Power{board: b.Board, index: len(b.Powers) + 1, role: neutralRole, name: "Neutral", adjective: neutralRole}
	}
	for _, p := range b.provinces(f.NeutralArmies, "neutral_armies") {
		b.addUnit(b.Neutral, "A "+p.code, tomlfile.Path{"neutral_armies"})
	}
	slices.SortFunc(b.Units, func(x, y Unit) int { return Compare(x.At, y.At) })
}

func (b *builder) addHoldings(power *Power, entry powerEntry) {
	role := string(power.role)
	owned := b.provinces(entry.Homes, "powers", role, "homes")
	for _, p := range owned {
		if p.home != nil {
			b.fault(tomlfile.Path{"powers", role, "homes"}, "%s is a home centre of both %s and %s", p.code, p.home.role, role)
		}
		p.home = power
		p.centre = true
	}
	if entry.Owns != nil {
		owned = b.provinces(*entry.Owns, "powers", role, "owns")
	}
	for _, p := range owned {
		if p.firstHolder != nil && entry.Owns != nil {
			b.fault(tomlfile.Path{"powers", role, "owns"}, "%s is owned by both %s and %s", p.code, p.firstHolder.role, role)
		}
		p.firstHolder = power
		p.centre = true
	}
	if owned == nil && b.mistakes == 0 {
		b.fault(tomlfile.Path{"powers", role}, "%s must own a centre at the start", role)
	}
}

func (b *builder) addUnit(power *Power, text string, at tomlfile.Path) {
	letter, code, _ := strings.Cut(strings.ToLower(strings.TrimSpace(text)), " ")
	u := Unit{Power: power, Kind: map[string]Kind{"a": Army, "f": Fleet}[letter], At: b.byCode[strings.TrimSpace(code)]}
	switch {
	case u.Kind == 0 || u.At == nil:
		b.fault(at, "%.30q is not a unit: write A or F, and a province's code%s", text, b.hint(code))
	case u.Kind == Fleet && u.At.coasts != nil:
		b.fault(at, "%q needs a coast, as in F %s", text, u.At.coasts[0].code)
	case !u.At.admits[u.Kind]:
		b.fault(at, "no %s can stand in %s", u.Kind.Noun(), u.At.code)
	case slices.ContainsFunc(b.Units, func(other Unit) bool { return other.At.province == u.At.province }):
		b.fault(at, "%s has two units", u.At.province.code)
	default:
		b.Units = append(b.Units, u)
	}
}

func (b *builder) addRules(f file) {
	b.Title = b.checkName(f.Title, "title")
	if f.Designer != "" {
		b.Designer = b.checkName(f.Designer, "designer")
	}
	b.CentresToWin = f.CentresToWin
	b.LeadToWin = f.LeadToWin
	b.NeutralsReturn = f.NeutralsReturn
	b.Builds = cmp.Or(f.Builds, OwnHome)
	if !slices.Contains(buildRules, b.Builds) {
		b.fault(tomlfile.Path{"builds"}, "builds must be one of %q", buildRules)
	}
	err := b.FirstPhase.UnmarshalText([]byte(f.FirstPhase))
	switch {
	case err != nil || b.FirstPhase.Stage() == Retreats || b.FirstPhase.Year() >= LatestYear:
		b.fault(tomlfile.Path{"first_phase"}, `first_phase must be like "Spring 1901" or "Winter 1900", and before the year %d`, LatestYear)
	case b.Units == nil && b.FirstPhase.Stage() == Moves && b.mistakes == 0:
		b.fault(tomlfile.Path{"first_phase"}, "there are no units, so the first phase must be a winter in which to build some")
	}
	owned := map[*Power]int{}
	most := 0
	for _, p := range b.Centres {
		if p.firstHolder != nil {
			owned[p.firstHolder]++
			most = max(most, owned[p.firstHolder])
		}
	}
	if b.CentresToWin <= most || b.CentresToWin > len(b.Centres) {
		b.fault(tomlfile.Path{"centres_to_win"}, "centres_to_win must be more than any power starts with, and no more than there are: from %d to %d",
			most+1, len(b.Centres))
	}
	if b.LeadToWin < 0 || b.LeadToWin > len(b.Centres) {
		b.fault(tomlfile.Path{"lead_to_win"}, "lead_to_win must be from 1 to %d", len(b.Centres))
	}
}
