from games.notices import call_offs, digest, lobbies, matches, pauses, staff, turns
from turnpost.subjects import Subject

SUBJECT = Subject(
    notices=[
        turns.YourTurn,
        turns.Reminder,
        turns.TimedOut,
        turns.Nudge,
        turns.ChildsReminder,
        matches.MatchStarted,
        matches.MatchFinished,
        lobbies.Invited,
        lobbies.InvitationDeclined,
        lobbies.Removed,
        lobbies.LobbyExpired,
        lobbies.LobbyMerged,
        pauses.PauseProposed,
        pauses.MatchPaused,
        pauses.PauseEnding,
        pauses.MatchResumed,
        pauses.VacationEnded,
        call_offs.CallOffProposed,
        staff.StaffActed,
        digest.Digest,
    ],
    reactions=[matches.follow_change, turns.follow_change],
)
