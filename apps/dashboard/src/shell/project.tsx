import { type ComponentProps, createContext, type ReactElement, useContext } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { type Query, queryString } from '../api/http.ts';

/** The project is in the query and not in the path, as its id may be any text, such as "..". */
export const ProjectContext = createContext('');

export function useProject(): string {
  return useContext(ProjectContext);
}

export function useAddress(): (path: string, query?: Query) => string {
  const project = useProject();
  return (path, query) => path + queryString({ project, ...query });
}

export function useGo(): (path: string, query?: Query) => void {
  const [navigate, address] = [useNavigate(), useAddress()];
  return (path, query) => void navigate(address(path, query));
}

/** A link that stays in the project. */
export function To({ path, query, ...rest }: { path: string; query?: Query } & ComponentProps<'a'>): ReactElement {
  return <Link to={useAddress()(path, query)} {...rest} />;
}

/** A filter that is kept in the address, so that the view can be shared. Setting one goes back to the first page. */
export function useFilter(name: string, fallback = ''): [string, (value: string) => void] {
  const [params, setParams] = useSearchParams();
  function set(value: string): void {
    const next = new URLSearchParams(location.search);
    next.delete('page');
    if (value === fallback) next.delete(name);
    else next.set(name, value);
    setParams(next, { replace: name !== 'page', preventScrollReset: name !== 'page', flushSync: true });
  }
  return [params.get(name) ?? fallback, set];
}
