package oldfiles

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/store"
)

const months = "January|February|March|April|May|June|July|August|September|October|November|December"

var (
	reportHeading = regexp.MustCompile(`(?m)^Atlantis Report For:[ \t]*\n[^\n]*? \((\d{1,6})\)[^\n]*\n(?:[^\n]*\n)??(` + months + `), Year (\d{1,3})\b`)
	worldDate     = regexp.MustCompile(`\b(` + months + `), Year (\d{1,3})\b`)
	ordersHeading = regexp.MustCompile(`(?im)^\s*#atlantis\s+(\d{1,6})\b`)
	ordersName    = regexp.MustCompile(`^orders\.\d+(\.txt)?$`)
	jsonName      = regexp.MustCompile(`^report\.(\d{1,6})\.json$`)
	newsName      = regexp.MustCompile(`^times\.\d+(\.txt)?$`)
	// workingName is that of a file which the program keeps, and which holds no history but may hold passwords.
	workingName = regexp.MustCompile(`^((game|players)\.(in|out)|template\.\d+)$`)
	lastNumber  = regexp.MustCompile(`(\d{1,4})\D*$`)
)

// oldCampaign is the files of one that have been read. Any may hold a password that another reveals, so none is made safe until all are in.
type oldCampaign struct {
	root     string
	files    []turnFile
	redactor *campaignrecord.Redactor
	finished bool
	// turnsIn has the turns that each folder has reports for.
	turnsIn map[string][]int
}

// turnFile is one of them. Its turn is 0 until that is known, and is then its folder's.
type turnFile struct {
	store.OldFile
	from   Source
	packed []byte
}

// turnOf counts the months, from January of the first year.
func turnOf(month, year string) int {
	number, _ := strconv.Atoi(year) // It is all digits.
	return max(0, number-1)*12 + slices.Index(strings.Split(months, "|"), month) + 1
}

// addAtlantis reads a report, some orders, the news, or any other file of the program's.
func (r *Reader) addAtlantis(from Source, text string) error {
	name := strings.ToLower(filepath.Base(from.Path))
	var file store.OldFile
	switch start := text[:min(len(text), 8<<10)]; {
	case strings.Contains(start, "Atlantis Report For:"):
		at := reportHeading.FindStringSubmatchIndex(start)
		if at == nil {
			return errors.New("the report's heading does not give its faction and its month")
		}
		file = store.OldFile{Turn: turnOf(start[at[4]:at[5]], start[at[6]:at[7]]), Seat: engine.Role(start[at[2]:at[3]])}
		file.Name = fmt.Sprint("report-", file.Seat, ".txt")
		text = text[at[0]:]
	case from.Part != "":
		return ErrUnknown
	case jsonName.MatchString(name):
		var report struct {
			Date struct {
				Month string
				Year  int
			}
		}
		if json.Unmarshal([]byte(text), &report) != nil || !worldDate.MatchString(report.Date.Month+", Year 1") {
			return errors.New("it is not a report in Atlantis's JSON, with a month and a year")
		}
		file = store.OldFile{Turn: turnOf(report.Date.Month, strconv.Itoa(report.Date.Year)), Seat: engine.Role(jsonName.FindStringSubmatch(name)[1])}
		file.Name = fmt.Sprint("report-", file.Seat, ".json")
	case ordersName.MatchString(name) && ordersHeading.MatchString(text):
		file.Seat = engine.Role(ordersHeading.FindStringSubmatch(text)[1])
		file.Name = campaignrecord.OrdersName(file.Seat)
	case newsName.MatchString(name):
		file.Name = fmt.Sprint("times-", strings.Split(name, ".")[1], ".txt")
		if date := worldDate.FindStringSubmatch(start); date != nil {
			file.Turn = turnOf(date[1], date[2])
		}
	case !workingName.MatchString(name):
		return ErrUnknown
	}
	return r.campaignAt(from.Root).add(turnFile{OldFile: file, from: from}, text)
}

func (r *Reader) campaignAt(root string) *oldCampaign {
	if r.campaigns[root] == nil {
		text, _ := campaign.BuiltInEngine(campaign.Atlantis)
		atlantis, _ := campaign.ReadEngine(text) // A test reads every one that is built in.
		r.campaigns[root] = &oldCampaign{root: root, redactor: campaignrecord.NewRedactor(atlantis.SecretPatterns()), turnsIn: map[string][]int{}}
	}
	return r.campaigns[root]
}

func (c *oldCampaign) add(file turnFile, text string) error {
	c.redactor.Learn(text)
	if roster, err := campaign.ReadRoster([]byte(text)); err == nil {
		c.finished = c.finished || roster.Finished
	}
	// The guards' report is the master's, and shows the whole world.
	if file.Name == "" || !campaign.IsPlayersFaction(string(file.Seat)) {
		return nil
	}
	if folder := filepath.Dir(file.from.Path); file.Turn > 0 && file.Seat != "" && !slices.Contains(c.turnsIn[folder], file.Turn) {
		c.turnsIn[folder] = append(c.turnsIn[folder], file.Turn)
	}
	file.packed = pack([]byte(text))
	c.files = append(c.files, file)
	return nil
}

// turnIn is the one turn that a folder has reports for or, if it has none, the number in its name.
func (c *oldCampaign) turnIn(folder string) (int, error) {
	number := lastNumber.FindStringSubmatch(filepath.Base(folder))
	switch turns := c.turnsIn[folder]; {
	case len(turns) == 1:
		return turns[0], nil
	case len(turns) == 0 && number != nil && folder != c.root:
		return strconv.Atoi(number[1])
	}
	return 0, errors.New("its turn is not known; put it in a folder with that turn's reports, and no other turn's")
}

// settle gives each file its turn, puts them in order, and drops those that are repeated or cannot be placed.
func (c *oldCampaign) settle() (faults []error) {
	var placed []turnFile
	for _, file := range c.files {
		var err error
		if file.Turn == 0 {
			file.Turn, err = c.turnIn(filepath.Dir(file.from.Path))
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", file.from, err))
		} else {
			placed = append(placed, file)
		}
	}
	// A faction's report in text comes before the same one in JSON, which is then not needed.
	stem := func(f turnFile) string { return strings.TrimSuffix(f.Name, path.Ext(f.Name)) }
	slices.SortStableFunc(placed, func(a, b turnFile) int {
		return cmp.Or(cmp.Compare(a.Turn, b.Turn), cmp.Compare(stem(b), stem(a)), cmp.Compare(b.Name, a.Name))
	})
	c.files = nil
	for _, file := range placed {
		last := len(c.files) - 1
		if last < 0 || c.files[last].Turn != file.Turn || stem(c.files[last]) != stem(file) {
			c.files = append(c.files, file)
		} else if kept := c.files[last]; kept.Name == file.Name && !oldgames.SameWords(unpack(kept.packed), unpack(file.packed)) {
			faults = append(faults, fmt.Errorf("%s: %s is for the same faction and turn %d, and differs; "+
				"if they are of two campaigns, name each one's folder", file.from, kept.from, file.Turn))
		}
	}
	return faults
}

// campaignParts yields each campaign, a few of its files at a time.
func (r *Reader) campaignParts() iter.Seq[oldgames.Arrival] {
	return func(yield func(oldgames.Arrival) bool) {
		for _, root := range slices.Sorted(maps.Keys(r.campaigns)) {
			c := r.campaigns[root]
			r.Faults = append(r.Faults, c.settle()...)
			if c.files == nil {
				r.Faults = append(r.Faults, fmt.Errorf("%s: it has files of Atlantis, but no report of any player's", root))
			} else if !c.yieldParts(r.Ended, yield) {
				return
			}
		}
	}
}

func (c *oldCampaign) yieldParts(ended bool, yield func(oldgames.Arrival) bool) bool {
	const partBytes = 500 << 10
	a := c.outline(ended)
	size := 0
	for i, file := range c.files {
		file.SetText(c.safeText(file))
		a.Files = append(a.Files, file.OldFile)
		size += len(file.Packed)
		if size < partBytes && i < len(c.files)-1 {
			continue
		}
		if !yield(a) {
			return false
		}
		a.Files = nil
		size = 0
	}
	return true
}

// safeText has no password or address, and ends in one line break however it was saved.
func (c *oldCampaign) safeText(file turnFile) []byte {
	return []byte(strings.TrimRight(c.redactor.Redact(string(unpack(file.packed))), " \n") + "\n")
}

// outline is the campaign with none of its files.
func (c *oldCampaign) outline(ended bool) oldgames.Arrival {
	folder, _ := filepath.Abs(c.root) // Without a working folder, it could not have been read.
	first := bytes.Join(bytes.Fields(c.safeText(c.files[0])), nil)
	a := oldgames.Arrival{
		Where: c.root, Name: gameName(filepath.Base(folder)), Key: fmt.Sprintf("atlantis %x", sha256.Sum256(first)),
		Campaign: true, Title: "Atlantis", OldFacts: store.OldFacts{Source: "the files of its turns"},
	}
	a.Status.Turn = c.files[len(c.files)-1].Turn
	if ended || c.finished {
		a.Status.Result = &engine.Result{Void: true, Summary: fmt.Sprintf("The campaign ended after turn %d.", a.Status.Turn)}
	}
	listed := map[engine.Role]bool{"": true}
	for _, file := range c.files {
		if !listed[file.Seat] {
			listed[file.Seat] = true
			a.Sides = append(a.Sides, oldgames.Side{Role: file.Seat})
		}
	}
	return a
}
