from accounts.models.app_data import AppValue
from accounts.models.clubs import Club, ClubmateName, Membership
from accounts.models.devices import Device
from accounts.models.former_names import FormerName
from accounts.models.friends import FriendRefusal, FriendRequest, Friendship
from accounts.models.hints import Hint, Revision
from accounts.models.safety import Block, Report, ReportRelative
from accounts.models.server_keys import ServerCall, ServerKey
from accounts.models.sign_in import AppleGrant, FamilyCode, Identity, TransferCode
from accounts.models.users import User

__all__ = [
    "AppValue",
    "AppleGrant",
    "Block",
    "Club",
    "ClubmateName",
    "Device",
    "FamilyCode",
    "FormerName",
    "FriendRefusal",
    "FriendRequest",
    "Friendship",
    "Hint",
    "Identity",
    "Membership",
    "Report",
    "ReportRelative",
    "Revision",
    "ServerCall",
    "ServerKey",
    "TransferCode",
    "User",
]
