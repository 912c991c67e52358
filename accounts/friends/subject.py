from accounts.friends import limits, notices, personal_data
from turnpost.subjects import Subject

SUBJECT = Subject(
    limits=[
        limits.WRONG_FRIEND_CODES,
        limits.WRONG_FRIEND_CODES_IN_ALL,
        limits.FRIEND_REQUESTS,
        limits.FRIENDS,
        limits.BLOCKS,
    ],
    notices=[notices.FriendAdded, notices.FriendRequested],
    export=personal_data.export,
    erase_at_once=personal_data.erase,
)
