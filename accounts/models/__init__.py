from accounts.models.devices import Device
from accounts.models.safety import Block, Report
from accounts.models.users import User

__all__ = ["Block", "Device", "Report", "User"]
