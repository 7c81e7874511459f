package templates

// NoteKind names the template that words a Note.
type NoteKind string

// Notes about membership.
const (
	NoteConfirm        NoteKind = "confirm"
	NoteConfirmOrders  NoteKind = "confirm orders"
	NoteConfirmed      NoteKind = "confirmed"
	NoteCancelled      NoteKind = "cancelled"
	NoteInvitation     NoteKind = "invitation"
	NoteWelcome        NoteKind = "welcome"
	NoteApplied        NoteKind = "applied"
	NoteApplication    NoteKind = "application"
	NoteRejected       NoteKind = "rejected"
	NoteCard           NoteKind = "card"
	NoteClaim          NoteKind = "claim"
	NoteClaimSent      NoteKind = "claim sent"
	NoteAddressTaken   NoteKind = "address taken"
	NoteAddressChanged NoteKind = "address changed"
	NoteNewKeys        NoteKind = "new keys"
	NoteStopped        NoteKind = "stopped"
	NoteErased         NoteKind = "erased"
	NoteBanned         NoteKind = "banned"
	NoteAppointed      NoteKind = "appointed"
	NoteDismissed      NoteKind = "dismissed"
	NoteImported       NoteKind = "imported"
	NoteMembers        NoteKind = "members"
	NoteWouldStop      NoteKind = "would stop"
	NoteWouldErase     NoteKind = "would erase"
	NoteMasterless     NoteKind = "masterless"
	NoteLastAnswer     NoteKind = "last answer"
	NoteStillWaiting   NoteKind = "still waiting"
	NoteRoster         NoteKind = "roster"
	// NoteRenamed tells a member that the host has changed their published name from Name to Whom.
	NoteRenamed NoteKind = "renamed"
)

// Notes about finding games.
const (
	NoteWanted         NoteKind = "wanted"
	NotePosted         NoteKind = "posted"
	NoteChallenged     NoteKind = "challenged"
	NoteJoined         NoteKind = "joined"
	NoteDeclined       NoteKind = "declined"
	NoteOfferWithdrawn NoteKind = "offer withdrawn"
	NoteOfferLapsed    NoteKind = "offer lapsed"
	NoteBegun          NoteKind = "begun"
	NotePreference     NoteKind = "preference"
	NoteUnmasked       NoteKind = "unmasked"
	NoteBids           NoteKind = "bids"
	NoteMatchBegun     NoteKind = "match begun"
	NoteMatchOver      NoteKind = "match over"
	NoteGames          NoteKind = "games"
	NoteWatching       NoteKind = "watching"
	NoteStandby        NoteKind = "standby"
	NoteStandbyAsked   NoteKind = "standby asked"
	NoteUnwatched      NoteKind = "unwatched"
)

// Notes about time.
const (
	NoteReminder     NoteKind = "reminder"
	NoteOverdue      NoteKind = "overdue"
	NoteUnready      NoteKind = "unready"
	NoteSteppingDown NoteKind = "stepping down"
	NoteDefaulted    NoteKind = "defaulted"
	NoteStoodIn      NoteKind = "stood in"
	NoteForfeited    NoteKind = "forfeited"
	NoteVacant       NoteKind = "vacant"
	NoteSeatEmpty    NoteKind = "seat empty"
	NoteSeatLost     NoteKind = "seat lost"
	NoteReclaimed    NoteKind = "reclaimed"
	NoteReplaced     NoteKind = "replaced"
	NoteUnseated     NoteKind = "unseated"
	NoteVacation     NoteKind = "vacation"
	NoteAway         NoteKind = "away"
	NoteBack         NoteKind = "back"
	NoteProposed     NoteKind = "proposed"
	NoteAskedConsent NoteKind = "asked consent"
	NoteRefused      NoteKind = "refused"
	NoteExtended     NoteKind = "extended"
	NotePaused       NoteKind = "paused"
	NoteResumed      NoteKind = "resumed"
)

// Notes about competition.
const (
	NoteRated          NoteKind = "rated"
	NoteStandings      NoteKind = "standings"
	NoteLadder         NoteKind = "ladder"
	NoteLadderMoved    NoteKind = "ladder moved"
	NoteLadderLeft     NoteKind = "ladder left"
	NoteTournaments    NoteKind = "tournaments"
	NoteAnnounced      NoteKind = "announced"
	NoteEntered        NoteKind = "entered"
	NoteWithdrawn      NoteKind = "withdrawn"
	NoteRound          NoteKind = "round"
	NoteBye            NoteKind = "bye"
	NoteSitOut         NoteKind = "sit out"
	NoteReplay         NoteKind = "replay"
	NoteConcluded      NoteKind = "concluded"
	NoteCalledOff      NoteKind = "called off"
	NoteScored         NoteKind = "scored"
	NoteHobbyStandings NoteKind = "hobby standings"
	NoteTopBoard       NoteKind = "top board"
	NoteExcused        NoteKind = "excused"
	NoteSecondChance   NoteKind = "second chance"
	NoteTeammate       NoteKind = "teammate"
	NoteTeamShort      NoteKind = "team short"
	NoteVetoDue        NoteKind = "veto due"
	NoteVetoed         NoteKind = "vetoed"
	NoteMatchRound     NoteKind = "match round"
	NoteNewsletter     NoteKind = "newsletter"
)

// Notes about what masters do.
const (
	NoteDone          NoteKind = "done"
	NoteHalted        NoteKind = "halted"
	NoteUnhalted      NoteKind = "unhalted"
	NoteDeadlineMoved NoteKind = "deadline moved"
	NoteSeatOffered   NoteKind = "seat offered"
	NoteSeatToBot     NoteKind = "seat to bot"
	NoteRuled         NoteKind = "ruled"
	NoteTakenBack     NoteKind = "taken back"
	NoteHostActed     NoteKind = "host acted"
	NoteHostLooked    NoteKind = "host looked"
	NoteProxy         NoteKind = "proxy"
	NoteBroadcast     NoteKind = "broadcast"
	NoteSent          NoteKind = "sent"
	NoteLearner       NoteKind = "learner"
	NoteCommented     NoteKind = "commented"
	NoteMerged        NoteKind = "merged"
	NoteAppeal        NoteKind = "appeal"
	NoteAppealed      NoteKind = "appealed"
)

// Notes for a master's daily letter, and about their corrections.
const (
	NoteDesk            NoteKind = "desk"
	NotePlayerLate      NoteKind = "player late"
	NoteMemberLeft      NoteKind = "member left"
	NoteSubmitted       NoteKind = "submitted"
	NoteNotSubmitted    NoteKind = "not submitted"
	NoteAmended         NoteKind = "amended"
	NoteEdited          NoteKind = "edited"
	NoteResultCorrected NoteKind = "result corrected"
	NoteRatingCorrected NoteKind = "rating corrected"
	NoteLadderCorrected NoteKind = "ladder corrected"
	NoteLadderUnknown   NoteKind = "ladder unknown"
	NoteRoundsStand     NoteKind = "rounds stand"
)

// Notes about long answers.
const (
	// NoteQuestion is read only if its answer could not be made, or in the copy that a repeated letter is sent.
	NoteQuestion   NoteKind = "question"
	NoteUnanswered NoteKind = "unanswered"
	NoteNoPage     NoteKind = "no page"
)

// NoteUnworded stands in for a letter that is worded after its transaction. It is read only if that fails.
const NoteUnworded NoteKind = "unworded"

// NoteHint answers HINT.
const NoteHint NoteKind = "hint"

// These are about campaigns.
const (
	NoteCampaignReminder   NoteKind = "campaign reminder"
	NoteCampaignOpened     NoteKind = "campaign opened"
	NoteCampaignDeadline   NoteKind = "campaign deadline"
	NoteCampaignReturned   NoteKind = "campaign returned"
	NoteCampaignEliminated NoteKind = "campaign eliminated"
	NoteCampaignNewKey     NoteKind = "campaign new key"
	NoteCampaignRestored   NoteKind = "campaign restored"
	NoteCampaignPressed    NoteKind = "campaign pressed"
	NoteCampaignResigned   NoteKind = "campaign resigned"
	NoteCampaignTaken      NoteKind = "campaign taken"
	NoteCampaignHeir       NoteKind = "campaign heir"
	NoteCampaignHandedOver NoteKind = "campaign handed over"
	NoteCampaignJoined     NoteKind = "campaign joined"
	NoteCampaignVacant     NoteKind = "campaign vacant"
	NoteCampaignClosed     NoteKind = "campaign closed"
	NoteCampaignCorrected  NoteKind = "campaign corrected"
	NoteCampaignPreviewed  NoteKind = "campaign previewed"
	NoteCampaignSent       NoteKind = "campaign sent"
	NoteCampaignFailed     NoteKind = "campaign failed"
	NoteCampaignHeld       NoteKind = "campaign held"
	NoteCampaignMasterless NoteKind = "campaign masterless"
)
