package moderator_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/archive/reportcheck"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
)

// saved plays three turns after a standing order and some press, and returns the Zulu player's reports.
func saved(t *testing.T, standing string) (c *clubhouse, letters []message.Contents) {
	c = zuluWar(t)
	letters = append(letters, c.received(zola))
	c.reply(anne, standing)
	for range 3 {
		// Press that apes a report must count for nothing.
		forgery := "PRESS zulu:\nTHE DICE AT HOME [6 6 6]\n  Key used:\n    " + strings.Repeat("0", 64) + "\nEND PRESS\n"
		if c.game().Status.Awaits("british") {
			c.reply(anne, forgery+"MOVE Glyn 23")
		} else {
			c.turn()
		}
		letters = append(letters, c.received(zola))
	}
	return c, letters
}

func compare(letters []message.Contents, records map[string]record.Record) (reportcheck.Comparison, error) {
	var all []reportcheck.Report
	for _, letter := range letters {
		reports, err := reportcheck.Reports("a letter", letter)
		if err != nil {
			return reportcheck.Comparison{}, err
		}
		all = append(all, reports...)
	}
	return reportcheck.Compare(all, records)
}

func TestAnyChangedDieOrDigestInAReportIsFound(t *testing.T) {
	c, letters := saved(t, "SET TARGET NONE")
	public := map[string]record.Record{"the record": c.verify(c.export("zulu")).Record}
	got, err := compare(letters, public)
	if err != nil || got.Steps != 4 || got.Matched != 4 || got.Dice == 0 || got.Opened {
		t.Fatalf("got %+v, %v", got, err)
	}
	spot := regexp.MustCompile(`(?m)\[[1-6]|^    [0-9a-f]{64}$|"orders">[0-9a-f]{64}`)
	for n, letter := range letters {
		for form, text := range []string{letter.Text, letter.HTML} {
			for _, at := range spot.FindAllStringIndex(text, -1) {
				if strings.Contains(text[at[0]-20:at[0]], "AT HOME") {
					continue
				}
				changed, edited := text[:at[1]-1]+map[bool]string{true: "2", false: "1"}[text[at[1]-1] == '1']+text[at[1]:], slices.Clone(letters)
				*[]*string{&edited[n].Text, &edited[n].HTML}[form] = changed
				if _, err := compare(edited, public); err == nil {
					t.Fatalf("letter %d passed with a change at %q", n, text[at[0]-60:at[1]])
				}
			}
		}
	}
	if got, err := compare([]message.Contents{letters[3], letters[1]}, nil); err != nil || !slices.Equal(got.Unlinked, []int{1, 3}) {
		t.Errorf("two reports apart gave %+v, %v", got, err)
	}
}

// The host plays the game again from the same seed, with the same moves and dice, but another secret order.
func TestARewrittenHistoryShows(t *testing.T) {
	_, letters := saved(t, "SET RETREAT EAST")
	other, rewritten := saved(t, "SET RETREAT WEST")
	other.reply(anne, "RESIGN")
	for name, err := range map[string]error{
		"against the record": second(compare(letters[:2], map[string]record.Record{"the record": other.verify(other.export(engine.Public)).Record})),
		"by later reports":   second(compare(slices.Concat(letters[:2], rewritten[2:]), nil)),
		"between two copies": second(compare([]message.Contents{letters[1], rewritten[1]}, nil)),
	} {
		if err == nil || !strings.Contains(err.Error(), "the history has been rewritten") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func second(_ reportcheck.Comparison, err error) error { return err }
