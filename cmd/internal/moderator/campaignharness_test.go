package moderator_test

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"runtime"
	"slices"
	"testing"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/moderator/turns"
	"github.com/induna/induna/cmd/internal/system/filetree"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// echoEngine is a program that reports each seat's orders back, and keeps its seeds as its world.
// Some orders make it fail, and others make it misbehave.
const echoEngine = `
title = "Echo"
new = [["sh", "-c", "echo begun > world"]]
run = [["sh", "-c", '''
echo "$INDUNA_TURN $INDUNA_SEED" >> world
if grep -qs '^crash' orders.*; then echo "the secret of the crash"; exit 3; fi
for seat in $INDUNA_SEATS; do
  { echo "For $seat alone, in turn $INDUNA_TURN"; cat world; cat "orders.$seat"; } > "report.$seat" 2>/dev/null
  printf 'ORDERS\nEND ORDERS\n' > "sheet.$seat"
  if grep -qs '^die' "orders.$seat"; then touch "out.$seat"; fi
  if grep -qs '^link' "orders.$seat"; then ln -sf world "report.$seat"; fi
  if grep -qs '^large' "orders.$seat"; then seq 300000 >> "report.$seat"; fi
done
echo "News of turn $INDUNA_TURN" > news
echo "Only for the master" > ledger
''']]
check = ["sh", "-c", "grep -n '^moove' $0; ls world 2>/dev/null; true", "{orders}"]
orders = "orders.{seat}"
reports = ["report.{seat}"]
turnsheet = "sheet.{seat}"
news = ["news"]
master = ["ledger"]
join = "join.{seat}"
out = "out.{seat}"
`

// campaignClub is a club with the campaign "c", which the club's master runs. Each seat is played by its namesake.
type campaignClub struct{ *clubhouse }

func campaignRequest(seats ...string) admin.NewCampaign {
	request := admin.NewCampaign{Name: "c", Master: master, Terms: store.CampaignTerms{Seats: -1}}
	for _, seat := range seats {
		request.Players = append(request.Players, admin.Player{Role: engine.Role(seat), Address: seat + "@club.test"})
	}
	return request
}

func startCampaign(t *testing.T, request admin.NewCampaign) campaignClub {
	t.Helper()
	c := campaignClub{society(t, "Dave")}
	_, err := c.Campaigns().StartCampaign(t.Context(), request, nil)
	c.must(err)
	c.collect()
	return c
}

func umpiredCampaign(t *testing.T) campaignClub {
	t.Helper()
	return startCampaign(t, campaignRequest("anne", "bob", "carol"))
}

func programmedCampaign(t *testing.T) campaignClub {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("skipped: the test's engine is a shell script")
	}
	request := campaignRequest("anne", "bob", "carol")
	request.Program = &store.Program{Engine: []byte(echoEngine)}
	return startCampaign(t, request)
}

// work does what the daemon would for the campaign, and returns what that sent.
func (c campaignClub) work() post {
	c.t.Helper()
	err := turns.New(c.Moderator).Work(c.t.Context(), "c")
	if _, told := errors.AsType[*turns.FailedError](err); !told {
		c.must(err)
	}
	return c.collect()
}

// write replies to someone's newest letter about the campaign.
func (c campaignClub) write(from, typed string, files ...message.Enclosure) post {
	c.t.Helper()
	return c.deliver(c.enclosing(c.about[from+" c"], typed, files...))
}

// sends is write, for a letter that must be obeyed.
func (c campaignClub) sends(from, typed string, files ...message.Enclosure) post {
	c.t.Helper()
	sent := c.write(from, typed, files...)
	c.says(sent[from], "!Not done", "!Nothing found")
	return sent
}

// refused is write, for a letter that must be refused with some words, and reach nobody else.
func (c campaignClub) refused(from, typed, why string, files ...message.Enclosure) {
	c.t.Helper()
	sent := c.write(from, typed, files...)
	c.says(sent[from], "Not done", why)
	c.only(sent, from)
}

func (c campaignClub) only(sent post, readers ...string) {
	c.t.Helper()
	if got := slices.Sorted(maps.Keys(sent)); !slices.Equal(got, slices.Sorted(slices.Values(readers))) {
		c.t.Errorf("letters went to %v, want %v", got, readers)
	}
}

func asOrders(orders string) string { return "ORDERS\n" + orders + "\nEND ORDERS\n" }

// runTurn has the master run the program.
func (c campaignClub) runTurn() post {
	c.t.Helper()
	c.sends(master, "RUN")
	return c.work()
}

// postTurn has the umpire close the orders, and send some reports.
func (c campaignClub) postTurn(typed string, files ...message.Enclosure) {
	c.t.Helper()
	c.sends(master, "RUN")
	c.only(c.sends(master, typed, files...), master)
	c.sends(master, "SEND")
	c.work()
}

// reads is says, for someone's newest letter as it is sent, with its files and press.
func (c campaignClub) reads(address string, phrases ...string) {
	c.t.Helper()
	c.says(message.Outgoing{To: address, Subject: c.newest[address].Subject, Text: c.received(address).Text}, phrases...)
}

// files returns those attached to someone's newest letter.
func (c campaignClub) files(address string) map[string]string {
	c.t.Helper()
	files := map[string]string{}
	for _, file := range c.received(address).Enclosures {
		files[file.Name] = string(file.Data)
	}
	return files
}

func (c campaignClub) hasFiles(address string, names ...string) {
	c.t.Helper()
	if got := slices.Sorted(maps.Keys(c.files(address))); !slices.Equal(got, names) {
		c.t.Errorf("%s was sent %v, want %v", address, got, names)
	}
}

func (c campaignClub) held(seat engine.Role) (orders string) {
	c.t.Helper()
	c.must(c.Store.View(func(tx *store.Tx) error {
		text, _ := tx.CampaignSeats().Orders(store.SeatRef{Game: "c", Role: seat})
		orders = string(text)
		return nil
	}))
	return orders
}

func (c campaignClub) atTurn(turn int) {
	c.t.Helper()
	if got := c.summary("c").Turn; got != turn {
		c.t.Fatalf("the campaign is at turn %d, want %d", got, turn)
	}
}

// record returns the campaign's, as a player would read it from a file.
func (c campaignClub) record() campaignrecord.Record {
	c.t.Helper()
	r, err := c.CampaignRecord("c")
	c.must(err)
	var file bytes.Buffer
	c.must(r.Write(&file))
	r, err = campaignrecord.Read(&file)
	c.must(err)
	return r
}

// stream is what the command line sends for a folder.
func (c campaignClub) stream(files map[string]string) io.Reader {
	var data bytes.Buffer
	out := filetree.NewWriter(&data)
	for name, text := range files {
		c.must(out.Add(name, []byte(text)))
	}
	c.must(out.Close())
	return &data
}
