package board

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/engine/tomlfile"
)

// judgeProvince is a line of the first section of a Judge's map.
type judgeProvince struct {
	code string
	// kind is the first character of its type.
	kind  byte
	entry provinceEntry
	// line is where it is declared, and movesLine where its neighbours first are.
	line, movesLine int
	impassable      bool
}

// judgeReader converts one pair of the Judge's files.
type judgeReader struct {
	rules JudgeRules
	// provinces are in the map's order, which the seed relies on.
	provinces []*judgeProvince
	byName    map[string]*judgeProvince
	faults    []error
	// unplayed has the rules that the map needs and Induna lacks, each with the first line that does.
	unplayed map[string]int
}

// FromJudge converts the map and seed files of njudge. A board that needs a rule which Induna does not play is refused, by the rule's name.
func FromJudge(mapFile, seedFile []byte, rules JudgeRules) (*Board, error) {
	if len(mapFile)+len(seedFile) > MostBytes {
		return nil, fmt.Errorf("a board's files can be up to %d KB long", MostBytes>>10)
	}
	r := &judgeReader{rules: rules, byName: map[string]*judgeProvince{}, unplayed: map[string]int{}}
	section := 0
	for i, line := range judgeLines(mapFile) {
		switch {
		case strings.HasPrefix(line, "-"):
			section++
		case !startsEntry.MatchString(line):
		case section == 0:
			r.readProvince(line, i+1)
		case section == 1:
			r.readMoves(line, i+1)
		case section == 2:
			r.readOption(line, i+1)
		}
	}
	if section < 2 {
		r.fault("map", 1, "this is not a map of the Judge, which has provinces and then moves, each ended by -1")
	}
	for _, rule := range slices.Sorted(maps.Keys(r.unplayed)) {
		r.fault("map", r.unplayed[rule], "this board needs %s, which Induna does not play", rule)
	}
	if r.faults != nil {
		return nil, errors.Join(r.faults...)
	}
	f := r.file()
	r.readSeed(&f, judgeLines(seedFile))
	if r.faults != nil {
		return nil, errors.Join(r.faults...)
	}
	b := build(f, r.faultInFile)
	if r.faults != nil {
		return nil, errors.Join(r.faults...)
	}
	return b, nil
}

var startsEntry = regexp.MustCompile(`^[A-Za-z0-9]`)

func judgeLines(text []byte) []string {
	return strings.Split(strings.NewReplacer("\r", "", "\t", " ").Replace(string(withoutMark(text))), "\n")
}

func (r *judgeReader) fault(file string, line int, format string, args ...any) {
	if len(r.faults) < mostMistakes {
		r.faults = append(r.faults, fmt.Errorf("line %d of the %s: %s", line, file, fmt.Sprintf(format, args...)))
	}
}

func (r *judgeReader) faultInFile(at tomlfile.Path, format string, args ...any) {
	if len(at) > 1 && at[0] == "provinces" {
		p := r.byName[at[1]]
		r.fault("map", cmp.Or(p.movesLine, p.line), format, args...)
		return
	}
	r.faults = append(r.faults, fmt.Errorf(format, args...))
}

func (r *judgeReader) needs(rule string, line int) {
	r.unplayed[rule] = cmp.Or(r.unplayed[rule], line)
}

var unplayedKinds = map[byte]string{
	'v': "winter ice", 'h': "seas that hold many fleets", 'g': "a gateway, such as the Suez permit", 'r': "a railway",
}

// readProvince reads a line such as "Denmark, xw den".
func (r *judgeReader) readProvince(line string, number int) {
	name, rest, _ := strings.Cut(line, ",")
	words := strings.Fields(rest)
	if len(words) < 2 {
		r.fault("map", number, "a province needs a name, a comma, a type and an abbreviation")
		return
	}
	kind := words[0]
	p := &judgeProvince{kind: kind[0], line: number}
	if rule := unplayedKinds[p.kind]; rule != "" {
		r.needs(rule, number)
	}
	if strings.ContainsAny(kind[1:], "0123456789") {
		r.needs("the rules of Machiavelli", number)
	}
	var names []string
	for _, word := range words[1:] {
		names = append(names, spelling.Fold(word))
	}
	p.code = names[0]
	p.entry = provinceEntry{
		Name: strings.TrimSpace(name), Sea: p.kind == 'w', Convoys: r.rules.ConvoyCoasts && strings.Contains(kind[1:], "w"),
		Also: strings.Join(names[1:], " "),
	}
	if r.byName[p.code] != nil && r.byName[p.code].code == p.code {
		r.fault("map", number, "two provinces are called %s", p.code)
	}
	for _, other := range append(names, spelling.Fold(name)) {
		r.byName[other] = cmp.Or(r.byName[other], p)
	}
	r.byName[p.code] = p
	r.provinces = append(r.provinces, p)
}

var (
	movesLine        = regexp.MustCompile(`^(.+?)-(mv|mx|xc|[nsew]c)\b:?(.*)$`)
	unplayedSuffixes = map[string]string{
		"mx": "weak crossings", "hx": "moves at half strength", "lx": "moves at half strength", "cc": "the rules of Machiavelli",
	}
)

// readMoves reads a line such as "con-xc: bul/sc bul/ec bla".
func (r *judgeReader) readMoves(line string, number int) {
	m := movesLine.FindStringSubmatch(strings.ToLower(line))
	if m == nil || r.byName[spelling.Fold(m[1])] == nil {
		r.fault("map", number, "this does not start with a province, a dash, and mv, xc or a coast")
		return
	}
	p := r.byName[spelling.Fold(m[1])]
	p.movesLine = cmp.Or(p.movesLine, number)
	var codes []string
	for word := range strings.FieldsSeq(m[3]) {
		name, suffix, _ := strings.Cut(word, "/")
		next := r.byName[spelling.Fold(name)]
		switch {
		case next == nil:
			r.fault("map", number, "%.20q is not a province", name)
		case next == p:
			p.impassable = true
		case unplayedSuffixes[suffix] != "":
			r.needs(unplayedSuffixes[suffix], number)
		case coastNames[suffix] != "":
			codes = append(codes, next.code+"/"+suffix)
		default:
			codes = append(codes, next.code)
		}
	}
	add := func(list string) string { return strings.TrimSpace(list + " " + strings.Join(codes, " ")) }
	switch m[2] {
	case "mv":
		p.entry.Army = add(p.entry.Army)
	case "mx":
		r.needs(unplayedSuffixes["mx"], number)
	case "xc":
		p.entry.Fleet = add(p.entry.Fleet)
	default:
		p.entry.Coasts = merged(p.entry.Coasts, map[string]string{m[2]: add(p.entry.Coasts[m[2]])})
	}
}

// readOption reads the heading of one. The order of the centres does not matter here.
func (r *judgeReader) readOption(line string, number int) {
	rules := map[byte]string{'H': "the Hong Kong rule", 'G': unplayedKinds['g'], 'R': unplayedKinds['r']}
	if rule := rules[line[0]]; rule != "" {
		r.needs(rule, number)
	}
}

func isPowerLetter(kind byte) bool { return 'A' <= kind && kind <= 'Z' || '0' <= kind && kind <= '9' }

// file has all that the map and the rules say.
func (r *judgeReader) file() file {
	f := file{
		Title: r.rules.Title, Designer: r.rules.Designer, CentresToWin: r.rules.CentresToWin, Builds: r.rules.Builds,
		Powers: map[string]powerEntry{}, Provinces: map[string]provinceEntry{},
	}
	centres := 0
	for _, p := range r.provinces {
		if p.impassable && p.entry.Army == "" && p.entry.Fleet == "" && p.entry.Coasts == nil {
			continue
		}
		f.Provinces[p.code] = p.entry
		if p.kind == 'x' || isPowerLetter(p.kind) {
			f.Centres += " " + p.code
			centres++
		}
		if isPowerLetter(p.kind) {
			r.changePower(&f, p.kind, func(power *powerEntry) { power.Homes = strings.TrimSpace(power.Homes + " " + p.code) })
		}
	}
	f.CentresToWin = cmp.Or(f.CentresToWin, centres/2+1)
	return f
}

// changePower changes the one that a letter stands for. If the rules do not name it, its first home centre does.
func (r *judgeReader) changePower(f *file, letter byte, change func(*powerEntry)) {
	name := r.rules.Powers[letter]
	if first := slices.IndexFunc(r.provinces, func(p *judgeProvince) bool { return p.kind == letter }); name == "" && first >= 0 {
		name = r.provinces[first].entry.Name
	}
	role := spelling.Fold(cmp.Or(name, "power "+string(letter)))
	power := f.Powers[role]
	power.Name = name
	power.Adjective = Standard().file.Powers[role].Adjective
	change(&power)
	f.Powers[role] = power
}

var seedUnit = regexp.MustCompile(`^([A-Z0-9]): *([AF]) +([^/]+?) *(?:/([NSEW]C))? *$`)

// readSeed adds the first phase, the units and any owners.
func (r *judgeReader) readSeed(f *file, lines []string) {
	f.FirstPhase = strings.TrimSpace(lines[0])
	end := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "-1") })
	if end < 1 {
		r.fault("seed", 1, "this is not a seed of the Judge, which has a phase and then units, ended by -1")
		return
	}
	for i, line := range lines[1:end] {
		m := seedUnit.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(line)))
		if m == nil || r.byName[spelling.Fold(m[3])] == nil {
			r.fault("seed", i+2, "this is not a power's letter, a colon, A or F, and a province")
			continue
		}
		unit := strings.TrimSuffix(m[2]+" "+r.byName[spelling.Fold(m[3])].code+"/"+strings.ToLower(m[4]), "/")
		r.changePower(f, m[1][0], func(power *powerEntry) { power.Units = append(power.Units, unit) })
	}
	if end+1 < len(lines) && !strings.HasPrefix(lines[end+1], "-") && strings.TrimSpace(lines[end+1]) != "" {
		r.readOwners(f, strings.TrimSpace(lines[end+1]), end+2)
	}
}

// readOwners reads a letter or a dot for each province of the map.
func (r *judgeReader) readOwners(f *file, owners string, number int) {
	if len(owners) != len(r.provinces) {
		r.fault("seed", number, "this line gives %d owners, and the map has %d provinces", len(owners), len(r.provinces))
		return
	}
	for role, power := range f.Powers {
		power.Owns = new("")
		f.Powers[role] = power
	}
	for i, p := range r.provinces {
		if isPowerLetter(owners[i]) && (p.kind == 'x' || isPowerLetter(p.kind)) {
			r.changePower(f, owners[i], func(power *powerEntry) {
				power.Owns = new(strings.TrimSpace(*cmp.Or(power.Owns, new("")) + " " + p.code))
			})
		}
	}
}
