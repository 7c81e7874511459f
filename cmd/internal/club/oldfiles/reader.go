// Package oldfiles reads the files in which a club has kept its history, and makes an arrival of each game in them.
//
// A [Reader] is given files in any order. It knows each by what is in it: mail (mail.go), a game's history
// (histories.go), an Atlantis campaign's turn (atlantis.go), or a sheet of results (sheet.go). It needs no club.
package oldfiles

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
	gounicode "unicode"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/club/spreadsheet"
	"github.com/induna/induna/engine"
)

// LargestFile is the most that one file can have, unless it is a mailbox.
const LargestFile = 200 << 20

// ErrUnknown is returned for a file that tells of no game.
var ErrUnknown = errors.New("it is not a kind of file that can be imported; " +
	"those are the Judge's letters, saved games of Diplomacy, Atlantis's turns, and CSV with columns for the game, its players and its outcome")

// Options are the host's choices.
type Options struct {
	Rules engine.Library
	// Board, if set, overrides any that a file names. Encoding is as in a spreadsheet.File.
	Board    []byte
	Encoding string
	// Dates settles those that could be read in two ways. A date with no time is taken for noon in the Zone.
	Dates DateOrder
	Zone  *time.Location
	Now   time.Time
	// Event is for the games that have none of their own. Ended says that a campaign is over, whatever its files say.
	Event        string
	Rated, Ended bool
}

// Reader gathers what some files say.
type Reader struct {
	Options
	// Faults are the mistakes that did not spoil a whole file. Each names its file. Notes say what was passed over in one.
	Faults []error
	Notes  []string

	fragments map[gameKey][]fragment
	campaigns map[string]*oldCampaign
	results   []oldgames.Arrival
}

// Source is where some text came from.
type Source struct {
	// Path is the file's. Root is the folder that the host named, or else the one that the file is in.
	Path, Root string
	// Part names a letter within the file, if the text is one.
	Part string
}

func (s Source) String() string { return strings.TrimSuffix(s.Path+", "+s.Part, ", ") }

// stem is the file's name, as far as its first dot.
func (s Source) stem() string {
	stem, _, _ := strings.Cut(engine.ReplaceAddresses(filepath.Base(s.Path), func(string) string { return "" }), ".")
	return stem
}

// NewReader returns one that has read nothing.
func NewReader(options Options) *Reader {
	return &Reader{Options: options, fragments: map[gameKey][]fragment{}, campaigns: map[string]*oldCampaign{}}
}

// Add reads one file. If that fails, nothing of the file is kept.
func (r *Reader) Add(from Source, file io.Reader) error {
	in := bufio.NewReaderSize(file, 16<<10)
	start, _ := in.Peek(in.Size()) // An error here comes again when the rest is read.
	start, _, _ = transform.Bytes(withoutMark(), start)
	if isMail(start) {
		return r.addMail(from, transform.NewReader(in, withoutMark()))
	}
	if bytes.HasPrefix(start, []byte("\x1f\x8b")) {
		return fmt.Errorf("it is compressed, so unpack it first; as it is, %w", ErrUnknown)
	}
	data, err := io.ReadAll(io.LimitReader(in, LargestFile+1))
	if err != nil {
		return err
	}
	if len(data) > LargestFile {
		return fmt.Errorf("it has over %d MB, which is the most for any file but a mailbox; divide it", LargestFile>>20)
	}
	return r.addData(from, data)
}

// withoutMark takes off any byte order mark, and by it undoes the UTF-16 that Windows writes.
func withoutMark() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

func (r *Reader) addData(from Source, data []byte) error {
	file := spreadsheet.File{Data: data, Encoding: r.Encoding}
	if file.IsWorkbook() {
		return errors.New("it is a spreadsheet's own file, or a ZIP file; save it as CSV, or unpack it")
	}
	text, err := file.Text()
	if kind := http.DetectContentType(data); err != nil && !strings.HasPrefix(kind, "text/") && kind != "application/octet-stream" {
		return ErrUnknown
	}
	if err != nil {
		return err
	}
	return r.addText(from, text)
}

func (r *Reader) addText(from Source, text string) error {
	for _, add := range []func(Source, string) error{r.addOldRecord, r.addAtlantis, r.addHistories, r.addSheet} {
		if err := add(from, text); !errors.Is(err, ErrUnknown) {
			return err
		}
	}
	return ErrUnknown
}

// Count is how many games the files tell of, or a few less if several had one name.
func (r *Reader) Count() int { return len(r.fragments) + len(r.campaigns) + len(r.results) }

// Arrivals yields the games, one at a time. A large campaign comes in several parts.
// Results come last, so that a line of a sheet can name a game that another file brings.
func (r *Reader) Arrivals() iter.Seq[oldgames.Arrival] {
	return func(yield func(oldgames.Arrival) bool) {
		for _, kind := range []iter.Seq[oldgames.Arrival]{r.histories(), r.campaignParts(), slices.Values(r.results)} {
			for a := range kind {
				a.Event = cmp.Or(a.Event, r.Event)
				a.Rated = r.Rated && !a.Campaign
				if !yield(a) {
					return
				}
			}
		}
	}
}

var unfitForName = regexp.MustCompile(`[^a-z0-9_.]+`)

// gameName makes some words fit to name a game.
func gameName(words string) string {
	const longest = 40
	words = engine.ReplaceAddresses(words, func(string) string { return "" })
	// This parts each letter from its accents.
	letters := strings.Map(func(r rune) rune {
		if gounicode.Is(gounicode.Mn, r) {
			return -1
		}
		return gounicode.ToLower(r)
	}, norm.NFD.String(words))
	name := strings.Trim(unfitForName.ReplaceAllString(letters, "-"), "-_.")
	return cmp.Or(strings.TrimRight(name[:min(len(name), longest)], "-."), "game")
}

// These constructors fail only for options that they do not know.
var (
	packer, _   = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	unpacker, _ = zstd.NewReader(nil)
)

// pack keeps a text in little room until it is wanted, since thousands of games are read before any is sent.
func pack(text []byte) []byte { return bytes.Clone(packer.EncodeAll(text, nil)) }

func unpack(packed []byte) []byte {
	text, _ := unpacker.DecodeAll(packed, nil) // It was packed here.
	return text
}
