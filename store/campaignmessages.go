package store

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/induna/induna/engine"
)

// CampaignMessage is a piece of press in a campaign. It is never published.
type CampaignMessage struct {
	Campaign string `json:"campaign"`
	Number   int    `json:"number"`
	// Turn is the one in which it was written.
	Turn   int         `json:"turn"`
	From   engine.Role `json:"from"`
	Author MemberID    `json:"author,omitempty"`
	// To is empty if it is for everyone.
	To []engine.Role `json:"to,omitempty"`
	// Lines is empty once its author has been erased.
	Lines []string `json:"lines,omitempty"`

	// Waiting is true if it is to go with the reports of the turn that it is Due in.
	Waiting bool `json:"waiting,omitempty"`
	Due     int  `json:"due,omitempty"`
	// Held is true if the umpire can delay or stop it meanwhile. Unread is true of one that has gone, and that they have yet to see.
	Held   bool `json:"held,omitempty"`
	Unread bool `json:"unread,omitempty"`
}

func pendingMessagesKey(name string) []byte {
	return append(key("campaign messages"), gameKey(name)...)
}

func (m CampaignMessage) indexEntries() indexEntries {
	if !m.Waiting && !m.Unread {
		return nil
	}
	return indexEntries{string(numbered(pendingMessagesKey(m.Campaign), uint64(m.Number))): m.Number}
}

// CampaignMessages stores the campaigns' press.
type CampaignMessages struct{ tx *Tx }

// CampaignMessages gives access to the campaigns' press.
func (tx *Tx) CampaignMessages() CampaignMessages { return CampaignMessages{tx} }

// Get returns a message, or ErrNotFound.
func (ms CampaignMessages) Get(name string, number int) (CampaignMessage, error) {
	return get[CampaignMessage](ms.tx, campaignMessagesBucket, entryKey(name, number))
}

// Put stores a message.
func (ms CampaignMessages) Put(m CampaignMessage) error {
	listed := CampaignMessage{Campaign: m.Campaign, Number: m.Number, Waiting: true}
	if err := ms.tx.changeIndex(listed.indexEntries(), m.indexEntries()); err != nil {
		return err
	}
	return putRow(ms.tx, campaignMessagesBucket, entryKey(m.Campaign, m.Number), m)
}

// Pending returns those that are Waiting or Unread, oldest first.
func (ms CampaignMessages) Pending(name string) ([]CampaignMessage, error) {
	numbers, err := scan[int](ms.tx, indexBucket, pendingMessagesKey(name))
	if err != nil {
		return nil, err
	}
	messages := make([]CampaignMessage, len(numbers))
	for i, number := range numbers {
		messages[i], err = ms.Get(name, number)
		if err != nil {
			return nil, fmt.Errorf("reading message %d of %s: %w", number, name, err)
		}
	}
	return messages, nil
}

// Erase takes the words out of all that a member wrote in a campaign, and notes them so that quotations can be found.
// The logbook is not told, since its own copies are redacted.
func (ms CampaignMessages) Erase(name string, author MemberID, now time.Time) error {
	var written []CampaignMessage
	err := each(ms.tx, campaignMessagesBucket, gameKey(name), func(_ []byte, m CampaignMessage) error {
		if m.Author == author && m.Lines != nil {
			written = append(written, m)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, m := range written {
		if err := ms.tx.ErasedPress().Add(name, engine.Press{Lines: m.Lines}, now); err != nil {
			return err
		}
		m.Lines = nil
		if err := put(ms.tx, campaignMessagesBucket, entryKey(name, m.Number), m); err != nil {
			return err
		}
	}
	return nil
}

// redactMessage returns a row's message without its words, if its author has been erased.
func (e Erasure) redactMessage(value json.RawMessage) (json.RawMessage, error) {
	var m CampaignMessage
	if err := json.Unmarshal(value, &m); err != nil {
		return nil, fmt.Errorf("reading a campaign's message in the logbook: %w", err)
	}
	if m.Lines == nil || !e.tx.Members().IsErased(m.Author) {
		return value, nil
	}
	m.Lines = nil
	return json.Marshal(m)
}
