from parsimony_core.benchmark import Attempt as Attempt
from parsimony_core.benchmark import Outcome as Outcome
from parsimony_core.benchmark import Task as Task
from parsimony_core.benchmark import Usage as Usage
from parsimony_core.boards import build_boards as build_boards
from parsimony_core.errors import ParsimonyError as ParsimonyError
from parsimony_core.errors import Unmeasured as Unmeasured
from parsimony_core.errors import warn as warn
from parsimony_core.hookspecs import hookimpl as hookimpl
from parsimony_core.language import Language as Language
from parsimony_core.language import Oracle as Oracle
from parsimony_core.measurement import Counts as Counts
from parsimony_core.measurement import FileResult as FileResult
from parsimony_core.measurement import Flag as Flag
from parsimony_core.measurement import Measurement as Measurement
from parsimony_core.records import REFERENCE as REFERENCE
from parsimony_core.records import Provenance as Provenance
from parsimony_core.records import Record as Record
from parsimony_core.records import read_records as read_records
from parsimony_core.registry import find_language as find_language
from parsimony_core.scoring.executor import Executor as Executor
from parsimony_core.settings import Limits as Limits
from parsimony_core.settings import Settings as Settings
from parsimony_core.settings import load_settings as load_settings
from parsimony_core.sources.cache import cache_folder as cache_folder

__version__: str
